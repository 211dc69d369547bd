// This file is compiled beside each program. It declares no name.
package main

import _ "gg/internal/start"

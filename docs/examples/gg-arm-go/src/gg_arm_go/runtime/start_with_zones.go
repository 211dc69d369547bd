// This file takes the place of start.go for a program that may need the time zone database.
package main

import (
	_ "gg/internal/start"
	_ "time/tzdata"
)

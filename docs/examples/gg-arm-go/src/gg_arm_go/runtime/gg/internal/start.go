// Package start prepares the runtime, before any of the program's code runs.
package start

import (
	"gg/internal/wire"
	"os"
	"runtime/debug"
)

func init() {
	// Only an overflow that Go sees itself has a traceback.
	debug.SetMaxStack(16 << 20)
	// A guest has no PWD, without which Go resolves no relative path.
	var workspace string
	if wire.Call("guest.workspace", &workspace, nil, nil) == nil && workspace != "" {
		os.Chdir(workspace)
	}
}

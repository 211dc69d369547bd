package main

import "gg"
import "gg/views"
import "os"

func main() {
	file := gg.Must(os.CreateTemp("", "note"))
	gg.Must(file.WriteString("kept for later"))
	views.OpenText("temporary_file", string(gg.Must(os.ReadFile(file.Name()))))
}

package main

import "gg"
import "gg/files"
import "gg/views"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	gg.Must(files.ReadFile("missing.txt")) // FAULT
}

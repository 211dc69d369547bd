package main

import "gg/files"
import "gg/views"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	if _, err := files.ReadFile("missing.txt"); err != nil {
		panic(err) // FAULT
	}
}

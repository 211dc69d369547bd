package main

import "gg/views"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	var empty []int
	println(empty[3]) // FAULT
}

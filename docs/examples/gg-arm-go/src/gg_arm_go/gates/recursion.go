package main

import "gg/views"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	var again func(int) int
	again = func(n int) int { return again(n+1) + 1 } // FAULT
	again(0)
}

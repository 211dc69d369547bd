package main

import "errors"
import "gg/views"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	panic(errors.New("the totals differ")) // FAULT
}

package main

import "gg/views"
import "log"

func main() {
	// A comment, and a call over several lines,
	// so that a miscounted line shows.
	views.OpenText(
		"before",
		"the fault",
	)
	log.Fatal("the totals differ")
}

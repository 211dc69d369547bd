package main

import "gg/views"

func main() {
	views.OpenText("before", "the fault")
	var kept [][]byte
	for {
		kept = append(kept, make([]byte, 1<<24))
	}
}

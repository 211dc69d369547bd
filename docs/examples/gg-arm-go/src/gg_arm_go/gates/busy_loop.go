package main

import "gg/views"

func main() {
	views.OpenText("before", "the fault")
	for {
	}
}

package main

import "gg/views"
import "time"

func main() {
	views.OpenText("before", "the fault")
	time.Sleep(60 * time.Second)
}

package main

import "fmt"
import "gg/views"
import "os"

func main() {
	views.OpenText("before", "the fault")
	fmt.Fprintln(os.Stderr, "to standard error")
	panic("thrown on purpose")
}

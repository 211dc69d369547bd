package main

import "fmt"
import "os"

func main() {
	for n := 1; n <= 1000; n++ {
		fmt.Fprintln(os.Stderr, "flood", n)
	}
	panic("thrown on purpose")
}

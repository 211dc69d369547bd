package main

import "fmt"
import "gg/views"
import "lib/gate_tools" // IMPORT

func main() {
	views.OpenText("twice", fmt.Sprint(gate_tools.Twice(21)))
}

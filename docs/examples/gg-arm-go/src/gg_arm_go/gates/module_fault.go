package main

import "lib/gate_tools"

func main() {
	gate_tools.Explode() // CALLER
}

package main

func main() {
	oops_NNN() // REPEAT
}

package main

func inner() {
	panic("thrown on purpose") // FAULT
}

func main() {
	inner() // CALLER
}

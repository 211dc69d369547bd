package gate_tools

// Twice doubles a number.
func Twice(number int) int {
	return number * 2
}

// Explode always fails.
func Explode() {
	panic("thrown on purpose") // FAULT
}

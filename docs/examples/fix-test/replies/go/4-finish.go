package main

import (
	"gg"
	"gg/session"
)

func main() {
	gg.Check(session.Finish("median() now averages the two middle values when the count is even."))
}

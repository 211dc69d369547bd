package main

import "gg"
import "gg/session"

func main() {
	defer func() {
		if recover() != nil {
			session.Finish("the handler")
		}
	}()
	gg.Check(session.Finish("the ending"))
}

package main

import (
	"gg"
	"gg/shell"
	"gg/views"
	"regexp"
	"strings"
)

func main() {
	tests := gg.Must(shell.Run("python3 -m unittest"))
	failures := regexp.MustCompile(`(?m)^(FAIL|AssertionError).*`).FindAllString(tests.Stderr, -1)
	gg.Check(views.OpenText("tests", strings.Join(failures, "\n")))
}

package main

import (
	"gg"
	"gg/files"
	"gg/shell"
	"gg/views"
)

const fixed = `    if len(ordered) % 2:
        return ordered[middle]
    return mean(ordered[middle - 1 : middle + 1])
`

func main() {
	gg.Check(files.EditFile("stats.py", "    return ordered[middle]\n", fixed))
	tests := gg.Must(shell.Run("python3 -m unittest"))
	if tests.ExitCode != 0 {
		panic(tests.Stderr)
	}
	gg.Check(views.OpenText("tests", tests.Stderr))
}

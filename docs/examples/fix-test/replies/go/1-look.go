package main

import (
	"gg"
	"gg/files"
	"gg/shell"
	"gg/views"
)

func main() {
	gg.Check(views.OpenFile("stats.py"))
	gg.Check(views.OpenDocsView(shell.Run))
	gg.Check(views.OpenDocsView(files.EditFile))
}

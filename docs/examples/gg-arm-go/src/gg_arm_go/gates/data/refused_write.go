package main

import "gg/views"
import "os"

func main() {
	os.WriteFile("report.md", nil, 0o644)
	views.OpenText("refused_write", "went on")
}

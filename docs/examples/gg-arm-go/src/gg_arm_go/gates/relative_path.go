package main

import "gg/views"
import "gg"
import "os"

func main() {
	views.OpenText("relative", string(gg.Must(os.ReadFile("folder/note.txt"))))
}

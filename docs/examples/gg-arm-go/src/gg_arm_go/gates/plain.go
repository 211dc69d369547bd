package main

import "gg/views" // IMPORT

func main() {
	views.OpenText("plain", "naïve 日本語 🦀")
}

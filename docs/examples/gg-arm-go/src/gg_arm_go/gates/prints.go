package main

import "fmt"

func main() {
	fmt.Println("printed only")
}

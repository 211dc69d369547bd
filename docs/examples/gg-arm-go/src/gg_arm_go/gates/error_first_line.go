package main; var x = oops

func main() {}

val count: Int = oops
fun main() {}

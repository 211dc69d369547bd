fun main() {
    println("printed only")
}

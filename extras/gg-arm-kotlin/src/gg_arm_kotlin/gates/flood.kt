fun main() {
    for (number in 1..1000) System.err.println("flood $number")
    error("thrown on purpose")
}

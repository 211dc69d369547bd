fun main() {
    var x = 1L
    val values = IntArray(1_000_000) {
        x = x * 48271 % 2147483647
        x.toInt()
    }
    values.sort()
    val hash = values.fold(0L) { hash, value -> (hash * 31 + value) % 1000000007 }
    var close = 0
    for (i in 1..<values.size) if (values[i] - values[i - 1] < 1000) close++
    println("$hash $close")
}

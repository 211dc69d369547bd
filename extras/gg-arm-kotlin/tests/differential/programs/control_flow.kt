package control_flow

tailrec fun gcd(a: Int, b: Int): Int = if (b == 0) a else gcd(b, a % b)

fun describe(value: Any?) = when (value) {
    null -> "nothing"
    0, 1 -> "small"
    is Int if value < 0 -> "negative"
    in 2..9 -> "digit"
    "stop" -> "word"
    is List<*> -> "list of ${value.size}"
    else -> "other"
}

fun main() {
    println(listOf(null, 1, -4, 5, "stop", listOf(1), 2.0).map(::describe) + gcd(1071, 462))
    outer@ for (row in 10 downTo 0 step 3) {
        for (column in 0..<row) {
            if (column == 2) continue@outer
            if (row == 4) break@outer
            print("$row:$column ")
        }
    }
    var tries = 0
    do tries++ while (tries * tries < 50)
    run { (1..9).forEach { if (it == 3) return@run else print(it) } }
    println(" $tries " + ('a'..'e').reversed().toList())
}

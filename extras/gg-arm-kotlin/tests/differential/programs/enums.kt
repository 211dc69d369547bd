package enums

enum class Operation(val sign: Char) : (Int, Int) -> Int {
    ADD('+') { override fun invoke(a: Int, b: Int) = a + b },
    TIMES('*') { override fun invoke(a: Int, b: Int) = a * b },
}

fun main() {
    for (operation in Operation.entries) println("${operation.ordinal} $operation ${operation.sign} ${operation(6, 7)}")
    println(when (enumValueOf<Operation>("ADD")) { Operation.ADD -> "adds"; Operation.TIMES -> "multiplies" })
    println(runCatching { Operation.valueOf("MINUS") }.exceptionOrNull()?.message)
}

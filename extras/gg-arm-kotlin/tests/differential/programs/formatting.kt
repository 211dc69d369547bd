package formatting

fun main() {
    val rows = listOf("tea" to 1234.5, "coffee" to 0.125)
    for ((name, price) in rows) println("%-8s|%,10.2f|".format(name, price) + name.padStart(8, '.'))
    println("${1.0} ${1e10} ${0.1f + 0.2f} ${100L} ${'c'} ${null} ${255.toString(2)} ${Double.NaN} \$ ${listOf(1.5f)}")
    println("""
        |Raw ${rows.size}
        |  text\n""".trimMargin() + """
        indented
          more
    """.trimIndent())
}

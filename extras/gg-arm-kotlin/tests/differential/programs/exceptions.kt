package exceptions

class Resource(private val name: String) : AutoCloseable {
    override fun close() = throw IllegalStateException("closing $name")
}

fun parse(text: String) = try { text.toInt() } catch (error: NumberFormatException) { error.message } finally { print("tried ") }

fun main() {
    println(listOf("7", "x").map(::parse))
    val mistakes = listOf(
        { require(1 > 2) { "too small" } }, { check(false) }, { TODO("later") }, { listOf<Int>().first() }, { mapOf(1 to 2).getValue(3) },
        { "a".substring(3) }, { 1 / "".length }, { (listOf<Any>("a")[0] as Int) }, { Resource("file").use { error("reading") } },
    )
    for (mistake in mistakes) runCatching { mistake() }.onFailure { println("$it ${it.suppressed.toList()}") }
    println(runCatching { "9".toInt() }.map { it * 2 }.getOrElse { 0 })
}

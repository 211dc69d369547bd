package functions

fun label(text: String, width: Int = text.length + 2, fill: Char = '*') = text.padEnd(width, fill)

infix fun <A, B, C> ((A) -> B).then(next: (B) -> C): (A) -> C = { next(this(it)) }

fun interface Rule { fun accepts(value: Int): Boolean }

fun announce() = println("announced")

class Action : () -> Unit { override fun invoke() = println("acted") }

fun total(values: List<Int>): Int = values.sum()

fun total(values: List<String>): String = values.joinToString("")

fun main() {
    println(label("a") + label(fill = '-', text = "b", width = 4))
    println((String::length then Int::inc then { it * 2.5 })("four"))
    var calls = 0
    val count = { ++calls }
    repeat(3) { count() }
    val actions: List<() -> Any> = listOf(::announce, Action(), count, "text"::length, Rule { it > 0 }::toString.let { { 1 } })
    println(actions.map { it() })
    println(total(listOf(1, 2)).toString() + total(listOf("a", "b")))
}

package generics

class Stack<T : Comparable<T>> : Iterable<T> {
    private val items = mutableListOf<T>()
    fun push(item: T) = apply { items += item }
    override fun iterator() = items.asReversed().iterator()
}

class Countdown(private var left: Int) : Iterator<Int> {
    override fun hasNext() = left > 0
    override fun next() = left--
}

class Squares(override val size: Int) : AbstractList<Long>() {
    override fun get(index: Int) = index.toLong() * index
}

inline fun <reified T> List<Any?>.only() = "${T::class.simpleName}: ${filterIsInstance<T>()}"

fun main() {
    println(Stack<String>().push("a").push("c").let { it.toList() + it.max() })
    println(Countdown(3).asSequence().toList() + Squares(4) + (9L in Squares(4)))
    val mixed = listOf(1, "a", 2.0, null, 3)
    println(mixed.only<Int>() + mixed.only<Number>() + mixed.only<String?>())
}

package sequences

fun <T> permutations(items: List<T>): Sequence<List<T>> = sequence {
    if (items.size <= 1) yield(items)
    else for (item in items) for (rest in permutations(items - item)) yield(listOf(item) + rest)
}

fun main() {
    val fibonacci = generateSequence(0L to 1L) { (a, b) -> b to a + b }.map { it.first }
    println(fibonacci.filter { it % 2 == 0L }.takeWhile { it < 1e12 }.last())
    println(permutations(listOf(1, 2, 3)).toList())
    println(sequenceOf(3, 1, 2).onEach { print("saw $it ") }.flatMap { 1..it }.distinct().sorted().scan(0, Int::plus).toList())
}

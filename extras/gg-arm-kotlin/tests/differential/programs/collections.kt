package collections

fun main() {
    val words = "the quick brown fox jumps over the lazy dog".split(" ")
    println(words.groupBy { it.length }.toSortedMap())
    println(words.groupingBy { it }.eachCount().filterValues { it > 1 })
    println(words.associateWith { it.length }.entries.take(2).toString() + words.partition { 'o' in it })
    println(words.chunked(4).toString() + words.windowed(3, 3) + words.zipWithNext().first() + words.withIndex().last())
    println((words.toSet() - "the" intersect setOf("fox", "cat")).toString() + words.toHashSet())
    val queue = ArrayDeque(listOf(1, 2, 3)).apply { addFirst(0); removeLast(); removeAll { it == 1 } }
    val index = mutableMapOf<Char, MutableList<String>>()
    for (word in words) index.getOrPut(word[0]) { mutableListOf() } += word
    println(queue.toString() + index + buildList { add(1); addAll(queue) } + buildMap { put("a", 1) })
}

package sorting

import java.util.PriorityQueue

data class Person(val name: String, val age: Int?)

fun main() {
    val people = listOf(Person("bo", 30), Person("Al", null), Person("Cy", 30), Person("di", 4))
    println(people.sortedWith(compareByDescending<Person> { it.age }.thenBy(String.CASE_INSENSITIVE_ORDER) { it.name }).map { it.name })
    println(people.sortedBy { it.name }.map(Person::name) + people.map { it.age }.sortedWith(nullsLast()) + listOf(1, 3, 5).binarySearch(4))
    val queue = PriorityQueue<Pair<Int, String>>(compareBy { it.first }).apply { addAll(listOf(3 to "c", 1 to "a", 2 to "b")) }
    println(generateSequence { queue.poll() }.joinToString { it.second } + sortedMapOf("b" to 1, "a" to 2))
}

package data_classes

data class Point(val x: Int, val y: Double = 0.5, val label: String? = null, val tags: List<Char> = listOf())

data object Origin

fun main() {
    val point = Point(1, label = "a")
    val (x, y, label) = point.copy(y = -2.0)
    println("$point $x $y $label ${point == Point(1, 0.5, "a")} ${point === point.copy()} ${point.hashCode()} $Origin")
    println(setOf(point, point.copy(), Point(2)).size.toString() + (1 to "one") + Triple(1, 'b', 3L).toList())
}

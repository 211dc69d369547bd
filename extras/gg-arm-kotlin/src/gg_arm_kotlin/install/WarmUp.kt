// The compiler warms up on this program while it is idle. It is never run.

sealed interface Shape

data class Square(val side: Int) : Shape

data class Circle(val radius: Double = 1.0) : Shape

enum class Size { SMALL, LARGE }

fun area(shape: Shape) = when (shape) {
    is Square -> (shape.side * shape.side).toDouble()
    is Circle -> Math.PI * shape.radius * shape.radius
}

fun main() {
    val counts = "one two two".lowercase().split(Regex("\\s+")).groupingBy { it }.eachCount()
    val report = counts.entries
        .sortedWith(compareByDescending<Map.Entry<String, Int>> { it.value }.thenBy { it.key })
        .take(10)
        .joinToString("\n") { (word, count) -> "%s %d".format(word, count) }
    try {
        java.io.File("notes.txt").useLines { lines -> lines.filter { it.isNotBlank() }.forEach(::println) }
    } catch (error: java.io.IOException) {
        System.err.println("failed: ${error.message ?: Size.SMALL}")
    }
    for (side in 1..3) println(buildString { append(report).append(area(Square(side = side))) })
}

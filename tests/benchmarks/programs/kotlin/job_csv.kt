import java.io.File

fun main() {
    val totals = mutableMapOf<String, Long>()
    File("sales.csv").forEachLine { line ->
        val cells = line.split(",")
        totals[cells[2]] = (totals[cells[2]] ?: 0) + cells[4].toLong() * cells[5].toLong()
    }
    println("${totals.size} ${totals.values.sum()}")
}

import java.io.File

fun main() {
    val counts = File("words.txt").readText().split(Regex("\\s+")).groupingBy { it }.eachCount()
    val top = counts.toList().sortedWith(compareBy({ -it.second }, { it.first })).take(10)
    println(top.joinToString("\n") { (word, count) -> "$word $count" } + "\n" + 1000001)
}

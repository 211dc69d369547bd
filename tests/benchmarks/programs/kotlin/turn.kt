import gg.Files
import gg.Views

fun main() {
    val counts = Files.readFile("words.txt").contents.split(Regex("\\s+")).groupingBy { it }.eachCount()
    val top = counts.toList().sortedWith(compareBy({ -it.second }, { it.first })).take(10)
    Views.openText("words", top.joinToString("\n") { (word, count) -> "$word $count" } + "\n" + 1000001)
}

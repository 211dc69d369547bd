import gg.Views

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    val sizes = mutableListOf(1, 2)
    println(sizes[7]) // FAULT
}

import gg.Views

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    val sizes = mapOf("a" to 1)
    println(sizes["b"]!!) // FAULT
}

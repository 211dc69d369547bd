import gg.Views

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    descend(0)
}

fun descend(depth: Int): Int = descend(depth + 1) + 1 // FAULT

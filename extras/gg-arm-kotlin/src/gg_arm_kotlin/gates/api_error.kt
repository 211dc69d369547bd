import gg.Files
import gg.Views

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    Files.readFile("missing.txt") // FAULT
}

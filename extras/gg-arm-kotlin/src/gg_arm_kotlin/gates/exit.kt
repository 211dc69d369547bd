import gg.Views
import kotlin.system.exitProcess

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    exitProcess(3)
}

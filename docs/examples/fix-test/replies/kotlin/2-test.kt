import gg.Shell
import gg.Views

fun main() {
    val failures = Shell.run("python3 -m unittest").stderr.lines()
        .filter { it.startsWith("FAIL") || it.startsWith("AssertionError") }
    Views.openText("tests", failures.joinToString("\n"))
}

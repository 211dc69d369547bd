import gg.Views
import java.io.File

fun main() {
    runCatching { File("report.md").writeText("# Report") }
    Views.openText("refused_write", "went on")
}

import gg.Views
import java.io.File

fun main() {
    Views.openText("relative", File("folder/note.txt").readText())
}

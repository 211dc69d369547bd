import gg.Views

fun main() {
    Views.openFile("stats.py")
    Views.openDocsView("gg.shell.run")
    Views.openDocsView("gg.files.editFile")
}

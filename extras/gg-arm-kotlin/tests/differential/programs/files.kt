package files

import java.io.File
import kotlin.io.path.*

fun main() {
    val notes = File("notes/today.txt")
    println(notes.readLines().toString() + notes.readText().length + notes.extension + notes.useLines { it.count() })
    println(File(".").walk().filter { it.isFile }.map { it.relativeTo(File(".")).path }.sorted().toList())
    val folder = createTempDirectory()
    val copy = notes.copyTo(folder.resolve("copy.txt").toFile())
    copy.appendText("third\n")
    (folder / "list.txt").writeLines(listOf("a", "b"))
    copy.forEachLine(action = ::println)
    println(folder.listDirectoryEntries("*.txt").map { it.name to it.fileSize() }.sortedBy { it.first })
    println(folder.toFile().deleteRecursively())
}

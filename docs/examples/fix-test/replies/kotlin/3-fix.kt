import gg.Files
import gg.Shell
import gg.Views

fun main() {
    val median = """
        |    if len(ordered) % 2:
        |        return ordered[middle]
        |    return mean(ordered[middle - 1 : middle + 1])
        |""".trimMargin()
    Files.editFile("stats.py", "    return ordered[middle]\n", median)
    val tests = Shell.run("python3 -m unittest")
    check(tests.exitCode == 0L) { tests.stderr }
    Views.openText("tests", tests.stderr)
}

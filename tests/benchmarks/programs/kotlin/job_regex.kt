import java.io.File

fun main() {
    val pattern = Regex("""T(\d\d):\d\d:\d\dZ,region(\d+),""")
    var sum = 0L
    for (line in File("sales.csv").readLines()) {
        val (hour, region) = pattern.find(line)?.destructured ?: continue
        sum += hour.toInt() + region.toInt()
    }
    println(sum)
}

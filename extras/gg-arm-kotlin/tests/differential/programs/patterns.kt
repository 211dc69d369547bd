package patterns

fun main() {
    val line = Regex("""(?<method>GET|POST) (\S+) (\d{3})(?: (\d+)ms)?""")
    val log = "GET /a 200 12ms\nPOST /b 500"
    for (found in line.findAll(log)) println("${found.range} ${found.groups["method"]?.value} ${found.groupValues.drop(2)} ${found.groups[4]}")
    val (_, path, status) = line.matchEntire(log.lines().last())!!.destructured
    println(path + status + line.replace(log) { it.groupValues[1].lowercase() } + "a1b22".split(Regex("\\d+")))
    println(listOf("ABC" matches Regex("abc", RegexOption.IGNORE_CASE), line in "nothing", "x.y".replace(Regex("(\\w)\\.(\\w)"), "$2.$1")))
}

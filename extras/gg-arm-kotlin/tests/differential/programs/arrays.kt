package arrays

fun main() {
    val grid = Array(3) { row -> IntArray(4) { column -> row * column } }
    grid[1].fill(7, 1, 3)
    println(grid.contentDeepToString() + grid.flatMap { it.asList() }.distinct())
    val bytes = byteArrayOf(-1, 127, 3).apply { sortDescending() }
    println(bytes.joinToString { "%02x".format(it) } + bytes.copyOf(5).toList() + (bytes + 9).size)
    fun total(vararg values: Long) = values.sum()
    println(total(1, *longArrayOf(2, 3)).toString() + arrayOfNulls<String>(2).toList() + charArrayOf('o', 'k').concatToString())
}

package aggregates

fun main() {
    val prices = listOf(2.5, 10.0, 7.25)
    println(listOf(prices.maxOrNull(), prices.max(), prices.map { it.toFloat() }.minOrNull(), listOf("b", "a").minOrNull()))
    println(listOf(prices.sum(), prices.average(), prices.sumOf { it.toLong() }, listOf(1, 2).sum(), emptyList<Int>().maxOrNull()))
    println(arrayOf(1.5, 0.5).maxOrNull().toString() + sequenceOf(1f, 3f).max() + intArrayOf(4, 9).max())
    println(prices.runningFold(0.0, Double::plus) + prices.reduce { a, b -> a * b } + prices.maxBy { -it })
}

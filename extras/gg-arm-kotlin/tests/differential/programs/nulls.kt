package nulls

class Node(val value: Int, val next: Node? = null)

fun main() {
    val list = Node(1, Node(2))
    println(listOf(list.next?.value, list.next?.next?.value ?: -1, generateSequence(list) { it.next }.count()))
    val texts = listOf("4", null, "x", "")
    println(texts.mapNotNull { it?.toIntOrNull() } + texts.map { it.isNullOrEmpty() } + texts.map { it.orEmpty().ifEmpty { "-" } })
    println(texts.map { text -> text?.takeIf { it.isNotEmpty() }?.let { it + it } } + (texts[0] as? CharSequence)?.length)
    println(runCatching { texts[1]!!.length }.exceptionOrNull())
}

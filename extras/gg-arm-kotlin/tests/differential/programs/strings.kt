package strings

fun main() {
    val text = "  Größe, naïve; 日本語 🦀  "
    println(listOf(text.trim().length, text.uppercase(), text.reversed(), text.count(Char::isLetter), text.encodeToByteArray().size))
    println(text.split(",", ";").map { it.trim() } + text.substringAfter(",").substringBeforeLast(";") + text.indexOf("NAÏVE", ignoreCase = true))
    println("report.tar.gz".removeSuffix(".gz").replaceFirstChar { it.titlecase() } + "a\r\nb\n".lines() + "abcdef".slice(1..4 step 2).take(1))
    println(buildString { appendLine("one"); append(2).insert(0, '['); setLength(length - 1) } + "abc".commonPrefixWith("abd") + ("a" < "B"))
    println(String(charArrayOf('h', 'i')) + String(byteArrayOf(104, 111)) + "hello".toList().sorted() + "ab".zip("cd"))
}

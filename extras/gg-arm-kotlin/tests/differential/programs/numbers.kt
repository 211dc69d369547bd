package numbers

import kotlin.math.*

fun main() {
    var largest = Int.MAX_VALUE
    println(listOf(++largest, -7 / 2, -7 % 3, (-7).mod(3), (-7).floorDiv(2), 1L shl 40, -1 ushr 28, 0xF0 and 0x3C, 300.toByte(), 3.99.toInt()))
    println(listOf(2.5.roundToInt(), round(2.5), sqrt(2.0), 2.0.pow(10), abs(-0.0), hypot(3.0, 4.0), 1e20.toLong(), 12.countOneBits()))
    println(listOf(UInt.MAX_VALUE, 5u - 6u, ULong.MAX_VALUE / 3u, 200.toUByte(), "ff".toInt(16), "1e3".toDoubleOrNull(), "1,5".toDoubleOrNull()))
    println(listOf('7'.digitToInt(), 'a' + 2, 'z' - 'a', 'A'.code, 0.1 + 0.2 == 0.3, 5.coerceAtMost(3)))
}

package big_numbers

import java.math.RoundingMode

fun main() {
    println((1..30).fold(1.toBigInteger()) { product, factor -> product * factor.toBigInteger() })
    val price = "19.99".toBigDecimal()
    println((price * 3.toBigDecimal() / 7.toBigDecimal()).toString() + " " + price.setScale(1, RoundingMode.HALF_EVEN))
    println(listOf("1.10", "2.205").sumOf { it.toBigDecimal() } > price)
}

package sealed_types

sealed interface Expression
data class Constant(val value: Double) : Expression
data class Sum(val left: Expression, val right: Expression) : Expression
data class Negation(val operand: Expression) : Expression
data object Unknown : Expression

fun Expression.evaluate(): Double = when (this) {
    is Constant -> value
    is Sum -> left.evaluate() + right.evaluate()
    is Negation -> -operand.evaluate()
    Unknown -> Double.NaN
}

fun main() {
    val expression = Sum(Constant(1.5), Negation(Constant(4.0)))
    println("$expression = ${expression.evaluate()}, ${Sum(expression, Unknown).evaluate()}")
}

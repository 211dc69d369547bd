package operators

data class Vector(val x: Int, val y: Int) : Comparable<Vector> {
    operator fun plus(other: Vector) = Vector(x + other.x, y + other.y)
    operator fun times(factor: Int) = Vector(x * factor, y * factor)
    operator fun unaryMinus() = this * -1
    operator fun get(index: Int) = if (index == 0) x else y
    operator fun contains(value: Int) = value == x || value == y
    override fun compareTo(other: Vector) = compareValuesBy(this, other, { it.x }, { it.y })
}

val Vector.length get() = x + y

@JvmInline
value class Metres(val value: Double) {
    operator fun plus(other: Metres) = Metres(value + other.value)
}

fun main() {
    var vector = Vector(1, 2)
    vector += -vector * 3
    println(listOf(vector, vector[1], -2 in vector, vector < Vector(0, 0), vector in Vector(-5, 0)..Vector(5, 0), vector.length))
    println(listOf(Metres(1.0), Metres(2.5)).reduce(Metres::plus))
}

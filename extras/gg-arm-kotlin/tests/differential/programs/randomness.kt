package randomness

import kotlin.random.Random

fun main() {
    val random = Random(42)
    println(listOf(random.nextInt(100), random.nextLong(), random.nextDouble(), (1..6).random(random), ('a'..'f').shuffled(random)))
    println(Random.nextInt(10) in 0..9)
}

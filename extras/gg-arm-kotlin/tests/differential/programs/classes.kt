package classes

interface Greeter {
    val name: String
    fun greet() = "Hello, $name"
}

abstract class Animal(override val name: String) : Greeter {
    init { println("made $name") }
    abstract fun sound(): String
    override fun toString() = "${this::class.simpleName} says ${sound()}"
}

class Dog(name: String, private val tricks: Int = 0) : Animal(name) {
    constructor() : this("Rex", 2)
    var age = 0
        set(value) { field = value.coerceIn(0, 20) }
    override fun sound() = "woof".repeat(tricks)
    override fun greet() = super.greet() + "!"
    inner class Collar { val label get() = name.uppercase() }
    companion object { const val LEGS = 4; fun puppy() = Dog("Pup") }
}

object Counter { var count = 0; init { println("counter") } }

fun main() {
    val dog = Dog().apply { age = 99 }
    println(listOf(dog, dog.greet(), dog.age, dog.Collar().label, Dog.puppy().name, Dog.LEGS, ++Counter.count))
    println(object : Greeter { override val name = "you" }.greet())
}

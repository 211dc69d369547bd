package delegation

import kotlin.properties.Delegates
import kotlin.reflect.KProperty

class Trimmed(private var text: String = "") {
    operator fun getValue(owner: Any?, property: KProperty<*>) = "${property.name}=$text"
    operator fun setValue(owner: Any?, property: KProperty<*>, value: String) { text = value.trim() }
}

class Settings(values: Map<String, Any>) {
    val port: Int by values
    val costly by lazy { println("computed"); 42 }
    var level by Delegates.observable(0) { _, old, new -> println("$old -> $new") }
    var title by Trimmed()
    lateinit var late: String
}

class Logged<T>(private val items: MutableList<T>) : MutableList<T> by items {
    override fun add(element: T) = items.add(element).also { println("added $element") }
}

fun main() {
    val settings = Settings(mapOf("port" to 80)).apply { level = 3; title = " hi " }
    println(listOf(settings.port, settings.costly, settings.costly, settings.title, runCatching { settings.late }))
    println(Logged(mutableListOf(1)).apply { add(2); removeAt(0) }.toList())
}

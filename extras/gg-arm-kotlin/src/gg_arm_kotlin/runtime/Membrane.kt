// The SDK calls these functions. A `json` is a value made of maps, lists, strings, numbers and booleans.

@file:JvmName("Membrane")

package gg.internal

/** The Java arm's runtime supplies this. */
internal external fun call(operation: String, arguments: Map<String, Any?>): Any?

internal fun field(json: Any?, name: String): Any? = (json as Map<*, *>)[name]

internal fun asBoolean(json: Any?): Boolean = json as Boolean

internal fun asLong(json: Any?): Long = json as Long

internal fun asDouble(json: Any?): Double = (json as Number).toDouble()

internal fun asString(json: Any?): String = json as String

internal fun <T> asList(json: Any?, decode: (Any?) -> T): List<T> = (json as List<*>).map(decode)

internal fun <T> asMap(json: Any?, decode: (Any?) -> T): Map<String, T> =
    (json as Map<*, *>).entries.associate { (key, value) -> key as String to decode(value) }

internal fun <T> asNullable(json: Any?, decode: (Any?) -> T): T? = json?.let(decode)

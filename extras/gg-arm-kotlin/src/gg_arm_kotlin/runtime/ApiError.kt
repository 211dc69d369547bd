package gg

// These are imported by name, since a module of the same name would be an object of this package.
import kotlin.RuntimeException
import kotlin.String

/**
 * A gg call failed.
 * Catch it and test `code` to handle one kind of failure.
 *
 * @property operation The call that failed.
 * @property code One of "invalid-argument", "not-found", "conflict", "limit-exceeded", "unavailable", "denied" and "io-error".
 * @property message What went wrong, without the operation and the code that `toString()` adds.
 */
class ApiError internal constructor(
    val operation: String,
    val code: String,
    override val message: String,
    private val text: String,
) : RuntimeException(message) {
    override fun toString(): String = "gg.ApiError: $text"
}

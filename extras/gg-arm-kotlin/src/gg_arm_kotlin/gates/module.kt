/** Doubles a number. */
fun twice(number: Int) = number * 2

/** Always fails. */
fun explode() {
    throw IllegalStateException("thrown on purpose") // FAULT
}

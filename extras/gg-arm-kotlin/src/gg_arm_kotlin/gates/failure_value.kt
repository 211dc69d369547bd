import gg.Views

fun main() {
    // A comment, and a call over several lines,
    // so that a miscounted line shows.
    Views.openText(
        "before",
        "the fault",
    )
    val result = Result.failure<Int>(IllegalStateException("the totals differ")) // FAULT
    result.getOrThrow()
}

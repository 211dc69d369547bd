import gg.Views

fun main() = Views.openText("never", oops)

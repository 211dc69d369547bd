import gg.Views

fun spin() {
    while (System.nanoTime() != 0L) {} // FAULT
}

fun main() {
    Views.openText("before", "the fault")
    spin() // CALLER
}

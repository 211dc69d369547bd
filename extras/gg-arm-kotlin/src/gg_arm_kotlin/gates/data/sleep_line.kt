import gg.Views

fun main() {
    Views.openText("before", "the fault")
    Thread.sleep(60_000) // FAULT
}

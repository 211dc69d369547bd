import gg.Views

fun main() {
    Views.openText("before", "the fault")
    while (true) {}
}

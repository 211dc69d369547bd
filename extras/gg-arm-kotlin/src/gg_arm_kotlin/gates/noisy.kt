import gg.Views

fun main() {
    Views.openText("before", "the fault")
    System.err.println("to standard error")
    error("thrown on purpose")
}

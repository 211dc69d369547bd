import gg.Session

fun main() {
    Session.finish("median() now averages the two middle values when the count is even.")
}

import gg.Views
import lib.gate_tools.* // IMPORT

fun main() {
    Views.openText("twice", twice(21).toString())
}

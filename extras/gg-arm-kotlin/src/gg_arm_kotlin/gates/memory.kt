import gg.Views

fun main() {
    Views.openText("before", "the fault")
    val kept = mutableListOf<ByteArray>()
    while (true) kept += ByteArray(8 shl 20)
}

import lib.gate_tools.*

fun main() {
    explode() // CALLER
}

fun main() {
    oops_NNN // REPEAT
}

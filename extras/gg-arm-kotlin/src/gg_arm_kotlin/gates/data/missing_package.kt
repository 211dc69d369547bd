import no_such_package.Thing

fun main() {
    Thing()
}

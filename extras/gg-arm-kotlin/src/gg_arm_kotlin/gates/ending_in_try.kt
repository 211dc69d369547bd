import gg.Session

fun main() {
    try {
        Session.finish("the ending")
    } catch (error: Throwable) {
        Session.finish("the handler")
    }
}

import gg.Views // IMPORT

fun main() {
    Views.openText("plain", "naïve 日本語 🦀")
}

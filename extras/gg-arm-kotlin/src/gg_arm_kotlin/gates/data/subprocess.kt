fun main() {
    ProcessBuilder("git", "status").start().waitFor()
}

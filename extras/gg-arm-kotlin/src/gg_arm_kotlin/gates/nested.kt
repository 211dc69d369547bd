fun inner(rows: Array<String>): Int {
    return rows[0].length // FAULT
}

fun main() {
    inner(arrayOf()) // CALLER
}

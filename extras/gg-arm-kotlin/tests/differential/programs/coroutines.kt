package coroutines

import kotlin.coroutines.*

val waiting = ArrayDeque<Continuation<Int>>()

suspend fun next(): Int = suspendCoroutine { waiting += it }

suspend fun total(count: Int): Int {
    var sum = 0
    try {
        for (round in 1..count) while (sum < round * 10) sum += next()
    } finally {
        println("finished at $sum")
    }
    return sum
}

val depth = DeepRecursiveFunction<Int, Int> { if (it == 0) 0 else callRecursive(it - 1) + 1 }

suspend fun main() {
    suspend { total(3) }.startCoroutine(Continuation(EmptyCoroutineContext) { println(it) })
    while (waiting.isNotEmpty()) waiting.removeFirst().resume(7)
    println(depth(30_000))
}

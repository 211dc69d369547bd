package threads

import java.util.concurrent.Executors
import java.util.concurrent.atomic.AtomicInteger
import kotlin.concurrent.thread

fun main() {
    val total = AtomicInteger()
    val lock = Any()
    List(3) { number -> thread { synchronized(lock) { total.addAndGet(number) } } }.forEach(Thread::join)
    val pool = Executors.newFixedThreadPool(2)
    println((1..3).map { pool.submit<Int> { it * it } }.map { it.get() } + total)
    pool.shutdown()
}

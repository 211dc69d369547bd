import static java.util.concurrent.TimeUnit.*;

void show(Callable<Object> wait) {
    try {
        IO.println(wait.call());
    } catch (Exception e) {
        IO.println(e);
    }
}

int nap(int milliseconds) {
    try {
        Thread.sleep(milliseconds);
        return milliseconds;
    } catch (InterruptedException e) {
        throw new IllegalStateException(e);
    }
}

void main() throws Exception {
    try (var pool = Executors.newFixedThreadPool(4)) {
        show(() -> pool.submit(() -> nap(500)).get(20, MILLISECONDS));
        show(() -> pool.submit(() -> nap(500) / nap(0)).get(20, MILLISECONDS));
        show(() -> pool.submit(() -> nap(10)).get(5, SECONDS));
        show(() -> pool.submit(() -> new Semaphore(0).tryAcquire(500, MILLISECONDS)).get(20, MILLISECONDS));
        // These overlap on a JVM, so none is late, though together they sleep longer than the timeout.
        var naps = Stream.generate(() -> pool.submit(() -> nap(300))).limit(4).toList();
        show(() -> naps.getLast().get(1000, MILLISECONDS));
    }
    show(() -> CompletableFuture.supplyAsync(() -> nap(500)).get(20, MILLISECONDS));
    show(() -> CompletableFuture.supplyAsync(() -> nap(500)).orTimeout(20, MILLISECONDS).join());
    var polled = CompletableFuture.supplyAsync(() -> 1);
    while (!polled.isDone()) {
        Thread.onSpinWait();
    }
    var latch = new CountDownLatch(1);
    var single = Executors.newSingleThreadExecutor();
    single.execute(() -> { nap(500); latch.countDown(); });
    show(() -> latch.await(20, MILLISECONDS));
    single.shutdown();
}

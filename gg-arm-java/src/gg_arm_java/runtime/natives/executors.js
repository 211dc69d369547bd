// Pools and futures, on the threads of scheduler.js.

import { $, create, original } from "../linker.js";
import { caught, failure } from "../throwing.js";
import { currentThread, delay, giveWay, now, runNext } from "./scheduler.js";

const CONCURRENT = "java.util.concurrent";
const TIMEOUT = `long,${CONCURRENT}.TimeUnit`;
/** After so many questions whether a future is done, the program is taken to be spinning on it. */
const POLLS_BEFORE_GIVING_WAY = 100;

/**
 * Returns a wait with a timeout. What it waits for runs to its end meanwhile, however long that takes, so the wait is
 * judged afterwards: it has expired if the clock of the thread that ended it had passed the deadline.
 */
function timed(className, name, expire) {
  const key = `${name}(${TIMEOUT})`;
  const jdk = original(`${CONCURRENT}.${className}`, key);
  return {
    [key](amount, unit) {
      const thread = currentThread();
      const deadline = now() + Number(unit["toNanos(long)"](amount)) / 1e6;
      thread.wokenAt = 0;
      let result;
      try {
        result = jdk(this, amount, unit);
      } catch (thrown) {
        if (thread.wokenAt <= deadline || !caught(thrown)[`?${CONCURRENT}.ExecutionException`]) throw thrown;
      }
      return thread.wokenAt > deadline ? expire() : result;
    },
  };
}

function future(className) {
  const isDone = original(`${CONCURRENT}.${className}`, "isDone()");
  return {
    ...timed(className, "get", () => {
      throw failure(`${CONCURRENT}.TimeoutException`, null);
    }),
    "isDone()"() {
      if (!isDone(this) && (this.polls = (this.polls ?? 0) + 1) > POLLS_BEFORE_GIVING_WAY) runNext();
      return isDone(this);
    },
  };
}

function runNow(task) {
  task["doExec()"]();
  return task;
}

/** The step of a CompletableFuture gets a thread, so that a timeout can be set before it runs. Others run at once. */
function submit(_, task) {
  if (!task[`?${CONCURRENT}.CompletableFuture$AsynchronousCompletionTask`]) return runNow(task);
  const thread = create("java.lang.Thread", "Runnable,String", task, "ForkJoinPool.commonPool-worker-1");
  thread["setDaemon(boolean)"](1);
  thread.isPooled = true;
  thread["start()"]();
  return task;
}

const awaitQuiescence = () => (giveWay(), 1);

export default {
  [`${CONCURRENT}.Executors`]: {
    // The JDK's single-thread executor needs a background thread, which shuts it down once nothing refers to it.
    [`newSingleThreadExecutor(${CONCURRENT}.ThreadFactory)`]: (factory) =>
      $[`${CONCURRENT}.Executors::newFixedThreadPool(int,${CONCURRENT}.ThreadFactory)`](1, factory),
  },
  [`${CONCURRENT}.ThreadPoolExecutor`]: {
    ...timed("ThreadPoolExecutor", "awaitTermination", () => 0),
    // A worker with nothing to do ends, and the pool starts another when there is work again.
    "getTask()"() {
      this.allowCoreThreadTimeOut_n = 1;
      const task = this.workQueue_r["poll()"]();
      if (task === null) this[`${CONCURRENT}.ThreadPoolExecutor::decrementWorkerCount()`]();
      // On a JVM another worker might have taken the task, without waiting for this one's sleep.
      else if (this.maximumPoolSize_n > 1) currentThread().clock = currentThread().startedAt;
      return task;
    },
  },
  [`${CONCURRENT}.FutureTask`]: future("FutureTask"),
  [`${CONCURRENT}.CompletableFuture`]: future("CompletableFuture"),
  [`${CONCURRENT}.CountDownLatch`]: timed("CountDownLatch", "await", () => 0),
  [`${CONCURRENT}.ForkJoinTask`]: {
    "fork()"() {
      return runNow(this);
    },
  },
  [`${CONCURRENT}.ForkJoinPool`]: {
    [`poolSubmit(boolean,${CONCURRENT}.ForkJoinTask)`]: submit,
    [`scheduleDelayedTask(${CONCURRENT}.DelayScheduler$ScheduledForkJoinTask)`]: delay,
    [`awaitQuiescence(${TIMEOUT})`]: awaitQuiescence,
    ...afterGivingWay("shutdown()"),
    ...afterGivingWay("close()"),
  },
};

function afterGivingWay(key) {
  const jdk = original(`${CONCURRENT}.ForkJoinPool`, key);
  return {
    [key]() {
      giveWay();
      jdk(this);
    },
  };
}

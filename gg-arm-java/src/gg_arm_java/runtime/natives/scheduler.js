// Threads, on one stack. A started thread waits in a queue, and runs to its end when the current one
// blocks, sleeps or finishes. So a thread can wait for one that has yet to run, but not for one beneath it.
//
// A thread's `clock` is the earliest time that it could have reached on a JVM: when it started, plus the time that it
// has spent asleep, in waits that timed out and in gg's calls. Computing adds nothing, since a JVM is much faster.

import { sleep } from "gg:host";
import { callTimes } from "../call_times.js";
import { exitTasks } from "../exit_tasks.js";
import { $, allocate, create, customise } from "../linker.js";
import { caught, failure } from "../throwing.js";
import { report } from "../traces.js";

const RUNNABLE = 5;
const TERMINATED = 2;
const waiting = [];
/** Delayed tasks, soonest first. */
const delayed = [];
/** When the first of the sleeping threads should wake. */
let firstWaking = Infinity;
let current;
let lastId = 0n;

export const now = () => performance.now();
export const newThreadId = () => ++lastId;

export function currentThread() {
  if (!current) {
    const group = customise("java.lang.ThreadGroup", { name_r: "main", maxPriority_n: 10 });
    const holder = create(
      "java.lang.Thread$FieldHolder",
      "ThreadGroup,Runnable,long,int,boolean",
      group,
      null,
      0n,
      5,
      0,
    );
    holder.threadStatus_n = RUNNABLE;
    current = Object.assign(allocate("java.lang.Thread"), {
      name_r: "main",
      holder_r: holder,
      tid_j: newThreadId(),
      clock: 0,
      eetop_j: 1n,
      interruptLock_r: create("java.lang.Object"),
    });
  }
  return current;
}

const advanceClock = (milliseconds) => void (currentThread().clock += milliseconds);
callTimes.note = advanceClock;

export function start(thread) {
  thread.eetop_j = 1n;
  thread.holder_r.threadStatus_n = RUNNABLE;
  // A thread that runs late must not make those that it starts late too.
  thread.clock = thread.startedAt = currentThread().startedAt === undefined ? now() : current.clock;
  waiting.push(thread);
}

/** Runs the first waiting thread that is wanted, and says whether there was one. */
export function runNext(wanted = () => true) {
  const index = waiting.findIndex(wanted);
  if (index < 0) return false;
  const beneath = currentThread();
  const thread = (current = waiting.splice(index, 1)[0]);
  try {
    thread["run()"]();
  } catch (thrown) {
    thread["dispatchUncaughtException(Throwable)"](caught(thrown));
  } finally {
    thread["java.lang.Thread::exit()"]();
    thread.eetop_j = 0n;
    thread.holder_r.threadStatus_n = TERMINATED;
    current = beneath;
  }
  return true;
}

const isForeground = (thread) => !thread.holder_r.daemon_n;

/**
 * Runs the waiting threads, except daemons, which often loop for ever and so wait until something blocks. Virtual
 * and pooled threads are marked as daemons too, but do run.
 */
export function giveWay() {
  while (runNext((thread) => isForeground(thread) || thread.isPooled || thread["isVirtual()"]()));
}

exitTasks.unshift(() => {
  while (runNext((thread) => isForeground(thread) || thread.isPooled));
});

export function delay(task) {
  const nanoseconds = task["getDelay(java.util.concurrent.TimeUnit)"](
    $["java.util.concurrent.TimeUnit::NANOSECONDS_r"],
  );
  const due = now() + Number(nanoseconds) / 1e6;
  delayed.splice(delayed.findLastIndex((other) => other.due <= due) + 1, 0, { task, due });
  return task;
}

/** Waits for and runs the first delayed task that is due by a time, and says whether there was one. */
function runDelayed(until) {
  while (delayed[0]?.task["isDone()"]()) delayed.shift();
  if (!(delayed[0]?.due <= until)) return false;
  const { task, due } = delayed.shift();
  sleep(due - now());
  task["doExec()"]();
  return true;
}

export function sleepFor(milliseconds) {
  const until = now() + milliseconds;
  advanceClock(milliseconds);
  const beneath = firstWaking;
  // A timeout must not overtake a thread that would have woken by then, had it not been beneath this one.
  firstWaking = Math.min(beneath, until);
  try {
    do giveWay();
    while (runDelayed(firstWaking));
  } finally {
    firstWaking = beneath;
  }
  sleep(until - now());
}

export function checkInterrupt(message) {
  if ($["java.lang.Thread::interrupted()"]()) throw failure("java.lang.InterruptedException", message);
}

/** Lets something else happen. Its callers all test their condition again, as after a spurious wake-up. */
function block(milliseconds) {
  if (runNext() || runDelayed(now() + (milliseconds ?? Infinity))) return;
  if (milliseconds !== undefined) {
    advanceClock(milliseconds);
    return sleep(milliseconds);
  }
  const reason = "every thread is blocked: gg runs a started thread to its end, so two threads cannot take turns";
  report(failure("java.lang.UnsupportedOperationException", reason));
}

export function wait(milliseconds) {
  checkInterrupt(null);
  block(milliseconds || undefined);
}

export function park(milliseconds) {
  const thread = currentThread();
  if (!thread.permit && !thread.interrupted_n && !(milliseconds <= 0)) block(milliseconds);
  thread.permit = false;
}

export function unpark(thread) {
  if (thread === null) return;
  thread.permit = true;
  thread.wokenAt = currentThread().clock;
}

// java.lang.Thread, and what makes one wait, on the threads of scheduler.js.

import { checkInterrupt, currentThread, giveWay, newThreadId, park, sleepFor, start, unpark } from "./scheduler.js";

export { wait } from "./scheduler.js";

export default {
  "java.lang.Thread": {
    "currentThread()": currentThread,
    "currentCarrierThread()": currentThread,
    "setPriority0(int)"(priority) {
      this.holder_r.priority_n = priority;
    },
    "setNativeName(String)"() {},
    "interrupt()"() {
      this.interrupted_n = 1;
    },
    "clearInterruptEvent()"() {},
    "ensureMaterializedForStackWalk(Object)"() {},
    "findScopedValueBindings()": () => null,
    "scopedValueCache()": () => currentThread().scopedValueCache ?? null,
    "setScopedValueCache(Object[])": (cache) => void (currentThread().scopedValueCache = cache),
    "holdsLock(Object)": () => 1,
    "yield0()": giveWay,
    "onSpinWait()"() {},
    "start0()"() {
      start(this);
    },
    "sleepNanos(long)"(nanoseconds) {
      checkInterrupt("sleep interrupted");
      sleepFor(Number(nanoseconds) / 1e6);
    },
  },
  "java.lang.Thread$ThreadIdentifiers": { "next()": newThreadId },
  "jdk.internal.vm.ContinuationSupport": {
    "isSupported()": () => 0,
    "pinIfSupported()"() {},
    "unpinIfSupported()"() {},
  },
  "java.util.concurrent.locks.LockSupport": {
    "park()": () => park(),
    "park(Object)": () => park(),
    "parkNanos(long)": (nanoseconds) => park(Number(nanoseconds) / 1e6),
    "parkNanos(Object,long)": (_, nanoseconds) => park(Number(nanoseconds) / 1e6),
    "parkUntil(long)": (deadline) => park(Number(deadline) - Date.now()),
    "parkUntil(Object,long)": (_, deadline) => park(Number(deadline) - Date.now()),
    "unpark(Thread)": unpark,
  },
};

// Timers. They fire in the order of a clock that only they advance, so the order never depends on
// how long the program's own work took.

import { state } from "gg:boot";
import { sleep } from "gg:native";

const MAX_DELAY_MS = 2 ** 31 - 1;
// This is above zero, so that a chain of immediates cannot hold the timers back for ever.
const IMMEDIATE_MS = 1 / 128;
const now = performance.now.bind(performance);
const active = new Map();
const heap = [];
let clock = 0;
let lastId = 0;
let lastTicket = 0;

const isBefore = (a, b) => (a.turn - b.turn || a.ticket - b.ticket) < 0;

function schedule(timer) {
  timer.turn = clock + timer.delay;
  timer.due = now() + timer.delay;
  timer.ticket = ++lastTicket;
  let index = heap.length;
  while (index > 0 && isBefore(timer, heap[(index - 1) >> 1])) {
    heap[index] = heap[(index - 1) >> 1];
    index = (index - 1) >> 1;
  }
  heap[index] = timer;
}

function removeFirst() {
  const last = heap.pop();
  let index = 0;
  for (let child = 1; child < heap.length; child = 2 * index + 1) {
    if (child + 1 < heap.length && isBefore(heap[child + 1], heap[child])) child++;
    if (isBefore(last, heap[child])) break;
    heap[index] = heap[child];
    index = child;
  }
  if (heap.length) heap[index] = last;
}

function add(callback, delay, args, repeats) {
  if (typeof callback !== "function") throw new TypeError("The callback must be a function");
  const timer = { id: ++lastId, callback, delay, args, repeats, site: delay > IMMEDIATE_MS ? new Error() : undefined };
  active.set(timer.id, timer);
  schedule(timer);
  return timer.id;
}

const clamp = (delay) => (delay >= 1 && delay <= MAX_DELAY_MS ? Math.trunc(delay) : 1);

export const setTimeout = (callback, delay, ...args) => add(callback, clamp(delay), args, false);
export const setInterval = (callback, delay, ...args) => add(callback, clamp(delay), args, true);
export const setImmediate = (callback, ...args) => add(callback, IMMEDIATE_MS, args, false);
export const clearTimeout = (id) => void active.delete(id);
export { clearTimeout as clearInterval, clearTimeout as clearImmediate };

state.runNextTimer = (deadline) => {
  while (heap.length && !active.has(heap[0].id)) removeFirst();
  const timer = heap[0];
  if (!timer || timer.due > deadline) return false;
  removeFirst();
  // While the program waits, none of its frames is on the stack, so a timeout names the timer's.
  state.awaitedTimer = timer.site;
  sleep(timer.due - now());
  state.awaitedTimer = undefined;
  clock = timer.turn;
  if (timer.repeats) schedule(timer);
  else active.delete(timer.id);
  timer.callback.apply(undefined, timer.args);
  return true;
};

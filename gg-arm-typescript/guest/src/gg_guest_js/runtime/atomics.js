// Atomics. A program has one thread, so every operation is atomic already, and nothing ends a wait.

import { sleep } from "gg:native";

function read(array, index) {
  if (array[index] === undefined) throw new RangeError("Invalid atomic access index");
  return array[index];
}

const changing = (change) => (array, index, ...values) => {
  const old = read(array, index);
  array[index] = change(old, ...values);
  return old;
};

export const Atomics = {
  load: read,
  store: (array, index, value) => (read(array, index), (array[index] = value)),
  add: changing((old, value) => old + value),
  sub: changing((old, value) => old - value),
  and: changing((old, value) => old & value),
  or: changing((old, value) => old | value),
  xor: changing((old, value) => old ^ value),
  exchange: changing((_, value) => value),
  compareExchange: changing((old, expected, value) => (old === expected ? value : old)),
  isLockFree: (size) => [1, 2, 4, 8].includes(size),
  notify: () => 0,
  wait(array, index, expected, milliseconds = Infinity) {
    if (read(array, index) !== expected) return "not-equal";
    sleep(milliseconds);
    return "timed-out";
  },
  waitAsync() {
    throw new RangeError("This runtime does not support Atomics.waitAsync");
  },
};

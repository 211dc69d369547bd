// Adapts Node's own inspector, which cannot see a promise's state and would show an error's generated lines.

import { loadLibrary } from "gg:boot";
import { promiseResult, promiseState } from "gg:native";

const node = loadLibrary("inspect");

function showWith(prototype, show) {
  Object.defineProperty(prototype, node.inspect.custom, { value: show, writable: true, configurable: true });
}

showWith(Promise.prototype, function (depth, options) {
  if (depth < 0) return "[Promise]";
  const state = promiseState(this);
  if (!state) return "Promise { <pending> }";
  const outcome = node.inspect([promiseResult(this)], { ...options, depth }).slice(1, -1);
  return `Promise {${state === 2 ? outcome.replace(/^\s+/, "$&<rejected> ") : outcome}}`;
});

// An error is shown through a copy with no frames. They would name generated lines, and only the
// host holds the source map.
const copies = new Map();

showWith(Error.prototype, function () {
  if (!copies.has(this)) {
    const copy = Object.create(Object.getPrototypeOf(this), {
      name: { value: this.name },
      message: { value: this.message },
      ...Object.getOwnPropertyDescriptors(this),
      stack: { value: String(this) },
    });
    copies.set(this, copy).set(copy, copy);
  }
  return copies.get(this);
});

function forgettingCopies(show) {
  return (...values) => {
    try {
      return show(...values);
    } finally {
      copies.clear();
    }
  };
}

export const inspect = Object.assign(forgettingCopies(node.inspect), { custom: node.inspect.custom });
export const format = forgettingCopies(node.formatWithOptions.bind(undefined, {}));

import { load } from "gg:boot";

export const { format, inspect } = load("inspect");
export const { TextDecoder, TextEncoder } = globalThis;

export const promisify = (action) =>
  function (...args) {
    return new Promise((resolve, reject) => {
      // Node's timers take their callback first, and say so to its `promisify`.
      if (action === setTimeout) setTimeout(resolve, ...args);
      else action.call(this, ...args, (error, result) => (error ? reject(error) : resolve(result)));
    });
  };

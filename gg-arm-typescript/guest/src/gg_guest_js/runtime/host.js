// "gg:host": all that an arm's own JavaScript needs from the guest.

import { importNow, load, state } from "gg:boot";
import { decodeUtf8, encodeUtf8, exit, resource, sameString, send, sleep, write } from "gg:native";

export { decodeUtf8, encodeUtf8, exit, importNow, resource, sameString, send, sleep, write };

export class ApiError extends Error {
  #text;

  constructor(operation, code, message, text = `\`${operation}\` failed (${code}): ${message}`) {
    super(message);
    this.#text = text;
    this.operation = operation;
    this.code = code;
  }

  toString() {
    return this.#text;
  }
}
Object.defineProperty(ApiError.prototype, "name", { value: "ApiError", writable: true, configurable: true });

/** Calls an operation, and returns its result or throws an ApiError. */
export function call(operation, args = {}) {
  const { ok, error } = send(operation, JSON.stringify(args));
  if (error) throw new ApiError(error.operation, error.code, error.message, error.text);
  return ok;
}

/** Ends the program as a failure of this type, with a chain of `{ text, stack }`. */
export function fail(type, errors) {
  load("report").report(type, errors);
}

/** Lets an arm describe its own language's uncaught values: `describe` gives `{ type, errors }`. */
export function describeFailuresWith(describe) {
  state.describe = describe;
}

/** Lets an arm rewrite the stack of a program that was stopped: `describe` maps text to text. */
export function describeTimeoutsWith(describe) {
  state.describeTimeout = describe;
}

state.ApiError = ApiError;

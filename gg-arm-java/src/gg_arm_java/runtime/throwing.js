// The exceptions that a JVM raises itself.

import { keyOf } from "./keys.js";
import { allocate, create } from "./linker.js";

export const failure = (className, message) => create(className, "String", message);

/** Returns whatever the engine threw, as a Throwable. */
export function caught(thrown) {
  if (thrown !== null && !(thrown instanceof Error)) return thrown;
  // With no memory left even for an error, the engine throws null.
  const message = thrown?.message ?? "out of memory";
  if (/call stack|stack overflow/.test(message)) return raised("java.lang.StackOverflowError", null, thrown);
  if (/out of memory|too long|invalid .*(length|index)/.test(message)) {
    return Object.assign(raised("java.lang.OutOfMemoryError", "Java heap space", thrown), { atMemoryLimit: true });
  }
  const isNull = thrown instanceof TypeError && /\bnull\b|not an object|convert to object/.test(message);
  const error = isNull
    ? failure("java.lang.NullPointerException", nullMessage(message))
    : failure("java.lang.InternalError", `${thrown}`);
  error.backtrace_r = thrown.stack;
  return error;
}

/** Runs no Java code, since there may be no stack or memory to run it in. */
function raised(className, message, thrown) {
  const error = allocate(className);
  error.detailMessage_r = message;
  error.backtrace_r = thrown?.stack ?? "";
  return error;
}

function nullMessage(message) {
  const [, verb, property] = /cannot (read|set) property '(.*)' of null/.exec(message) ?? [];
  if (property === undefined) return null;
  // The engine cuts a long name short, which can take the dollar off the end of an identifier.
  const key = /_[njr]\d*$/.test(property) ? property : keyOf(property.replace(/\$?$/, "$"));
  const field = /^(.*)_[njr]\d*$/.exec(key)?.[1];
  let action = verb === "read" ? "load from the array" : "store to the array";
  if (key.includes("(")) action = `invoke "${key.replace("::", ".").replaceAll(",", ", ")}"`;
  else if (field) action = `${verb === "read" ? "read" : "assign"} field "${field}"`;
  else if (key === "length") action = "read the array length";
  else if (!/^-?\d+$/.test(key)) return null;
  return `Cannot ${action} because the value is null`;
}

// Runs before every program, so it stays small: each global is loaded when it is first used.
// The exports are the steps that engine/main.c calls.

import { importNow as evaluate, resource, send, throwSite } from "gg:native";

const loaded = new Map();

/** Returns a module that no `import` statement names, evaluating it on first use. */
export function importNow(name) {
  if (!loaded.has(name)) loaded.set(name, evaluate(name));
  return loaded.get(name);
}

export const load = (name) => importNow(`gg:${name}`);

/** The parts of the runtime share this state. */
export const state = {
  exitCode: undefined,
  runNextTimer: undefined,
  describe: undefined,
  describeTimeout: undefined,
  awaitedTimer: undefined,
  ApiError: undefined,
};

export const loadLibrary = (name) => load("library").library(name);

const define = (owner, name, value) => Object.defineProperty(owner, name, { value, writable: true, configurable: true });

/** Defines properties whose values `make` gives, from their names, when they are first read. */
export function defineLazily(owner, names, make) {
  for (const name of names) {
    const set = (value) => define(owner, name, value)[name];
    Object.defineProperty(owner, name, { get: () => set(make(name)), set, configurable: true });
  }
}

const defineGlobals = (loader, module, names) => defineLazily(globalThis, names, (name) => loader(module)[name]);

function forward(prototype, name, module, target) {
  define(prototype, name, function (...args) {
    return load(module)[target](this, ...args);
  });
}

defineGlobals(load, "atomics", ["Atomics"]);
defineGlobals(load, "buffer", ["Buffer"]);
defineGlobals(load, "console", ["console"]);
defineGlobals(load, "crypto", ["crypto"]);
defineGlobals(load, "intl/index", ["Intl"]);
defineGlobals(load, "process", ["process"]);
defineGlobals(load, "timers", ["setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"]);
defineGlobals(load, "url", ["URL"]);
defineGlobals(load, "weak", ["WeakRef", "FinalizationRegistry"]);
defineGlobals(loadLibrary, "clone", ["structuredClone"]);
defineGlobals(loadLibrary, "encoding", ["TextEncoder", "TextDecoder"]);
defineGlobals(loadLibrary, "url", ["URLSearchParams"]);
forward(String.prototype, "localeCompare", "intl/collation", "compareText");
forward(String.prototype, "toLocaleLowerCase", "intl/cases", "toLowerCase");
forward(String.prototype, "toLocaleUpperCase", "intl/cases", "toUpperCase");
forward(Number.prototype, "toLocaleString", "intl/numbers", "formatNumber");
forward(BigInt.prototype, "toLocaleString", "intl/numbers", "formatNumber");
forward(Array.prototype, "toLocaleString", "intl/lists", "formatItems");
forward(Object.getPrototypeOf(Int8Array).prototype, "toLocaleString", "intl/lists", "formatItems");
forward(Date.prototype, "toLocaleString", "intl/dates", "formatDateAndTime");
forward(Date.prototype, "toLocaleDateString", "intl/dates", "formatDate");
forward(Date.prototype, "toLocaleTimeString", "intl/dates", "formatTime");
Error.stackTraceLimit = 64;

// A rejection may get its handler after a timer. The wait has a bound, so that an interval which
// nothing will clear does not turn the failure into a timeout.
const HANDLER_WAIT_MS = 1000;
const unhandled = new Map();
const now = performance.now.bind(performance);
let failedAt;

export const entry = () => resource("gg:entry");

export function trackRejection(promise, reason, handled) {
  if (handled) unhandled.delete(promise);
  else unhandled.set(promise, { reason, site: throwSite(reason), until: now() + HANDLER_WAIT_MS });
}

export function runNextTask() {
  const oldest = unhandled.values().next().value;
  if (state.runNextTimer?.(oldest?.until ?? Infinity)) return true;
  if (!oldest) return false;
  failedAt = oldest.site;
  throw oldest.reason;
}

export function finish(entrySettled) {
  const text = "Unsettled top-level await: nothing is left to run that could settle the promise";
  if (!entrySettled) load("report").report("program_throw", [{ text }]);
  return state.exitCode ?? 0;
}

export function fail(thrown, whileLoading) {
  load("report").reportThrown(thrown, failedAt ?? throwSite(thrown), whileLoading);
}

export function describeStop(engineStack) {
  const stack = state.awaitedTimer?.stack ?? state.describeTimeout?.(engineStack);
  if (stack) send("feedback.report-error", JSON.stringify({ stopped_at: stack.toWellFormed() }));
}

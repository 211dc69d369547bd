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

/** Maps each global that the runtime adds to what the engine itself has under that name. */
export const lazyGlobals = new Map();

function defineLazily(module, names, loader = load) {
  for (const name of names) {
    lazyGlobals.set(name, globalThis[name]);
    const set = (value) => {
      Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
      return value;
    };
    Object.defineProperty(globalThis, name, { get: () => set(loader(module)[name]), set, configurable: true });
  }
}

function forward(prototype, name, module, target) {
  prototype[name] = function (...args) {
    return load(module)[target](this, ...args);
  };
}

defineLazily("console", ["console"]);
defineLazily("process", ["process"]);
defineLazily("timers", ["setTimeout", "setInterval", "setImmediate"]);
defineLazily("timers", ["clearTimeout", "clearInterval", "clearImmediate"]);
defineLazily("encoding", ["TextEncoder", "TextDecoder"], loadLibrary);
defineLazily("clone", ["structuredClone"], loadLibrary);
defineLazily("crypto", ["crypto"]);
defineLazily("url", ["URL"]);
defineLazily("url", ["URLSearchParams"], loadLibrary);
defineLazily("intl", ["Intl"]);
defineLazily("weak", ["WeakRef", "FinalizationRegistry"]);
forward(String.prototype, "localeCompare", "collation", "compareText");
forward(Number.prototype, "toLocaleString", "intl", "formatNumber");
forward(Date.prototype, "toLocaleString", "intl", "formatDateAndTime");
forward(Date.prototype, "toLocaleDateString", "intl", "formatDate");
forward(Date.prototype, "toLocaleTimeString", "intl", "formatTime");
Object.defineProperty(BigInt.prototype, "toLocaleString", {
  value: Number.prototype.toLocaleString,
  writable: true,
  configurable: true,
});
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

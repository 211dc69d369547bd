// The part of Node's `process` that makes sense in a sandbox.

import { state } from "gg:boot";
import { cwd } from "gg:files";
import { exit, write } from "gg:native";
import { fromBytes } from "gg:text";

const stream = (descriptor) => ({
  write(chunk) {
    write(descriptor, chunk instanceof Uint8Array ? fromBytes(chunk, "utf8") : chunk);
    return true;
  },
});

// Node would change the zone of every date.
const env = Object.defineProperty({}, "TZ", {
  set(zone) {
    if (zone !== "UTC") throw new RangeError("This runtime's own zone is always UTC. Pass a timeZone to Intl.DateTimeFormat.");
  },
});

export const process = {
  argv: [],
  env,
  stdout: stream(1),
  stderr: stream(2),
  cwd,
  exit: (status = state.exitCode ?? 0) => exit(status),
  nextTick: (callback, ...args) => queueMicrotask(() => callback(...args)),
  get exitCode() {
    return state.exitCode;
  },
  set exitCode(status) {
    state.exitCode = status;
  },
};

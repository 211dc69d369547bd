// The part of Node's `process` that makes sense in a sandbox.

import { state } from "gg:boot";
import { cwd } from "gg:files";
import { exit, write } from "gg:native";

const stream = (descriptor) => ({
  write(chunk) {
    write(descriptor, chunk instanceof Uint8Array ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(chunk) : chunk);
    return true;
  },
});

export const process = {
  argv: [],
  env: {},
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

// Loads the npm packages that the build compiled from libraries/entries/.

import { lazyGlobals } from "gg:boot";
import { importBytecode, resource } from "gg:native";

const loaded = new Map();

/** Returns a library's exports, evaluating it on first use. */
export function library(name) {
  if (!loaded.has(name)) {
    const bytecode = Uint8Array.fromBase64(resource(`gg:libraries/${name}`));
    loaded.set(name, onBareEngine(() => importBytecode(bytecode)));
  }
  return loaded.get(name);
}

// A package looks for globals as it loads, and may install its own. It must neither find one that
// it is about to supply, nor replace one that the program holds.
function onBareEngine(evaluate) {
  const saved = Array.from(lazyGlobals, ([name, builtIn]) => {
    const descriptor = Object.getOwnPropertyDescriptor(globalThis, name);
    Object.defineProperty(globalThis, name, { value: builtIn, writable: true, configurable: true });
    return [name, descriptor ?? { value: undefined }];
  });
  try {
    return evaluate();
  } finally {
    Object.defineProperties(globalThis, Object.fromEntries(saved));
  }
}

// Loads the npm packages that the build compiled from libraries/entries/.

import { importBytecode, resource } from "gg:native";

const SUPPLIED = ["Buffer", "structuredClone", "TextDecoder", "TextEncoder", "URL", "URLSearchParams"];
const loaded = new Map();

/** Returns a library's exports, evaluating it on first use. */
export function library(name) {
  if (!loaded.has(name)) {
    const bytecode = Uint8Array.fromBase64(resource(`gg:libraries/${name}`));
    loaded.set(name, withoutSuppliedGlobals(() => importBytecode(bytecode)));
  }
  return loaded.get(name);
}

// A package looks for globals as it loads, and may install its own. It must neither find one that
// it is about to supply, nor replace one that the program holds.
function withoutSuppliedGlobals(evaluate) {
  const saved = SUPPLIED.map((name) => {
    const descriptor = Object.getOwnPropertyDescriptor(globalThis, name);
    Object.defineProperty(globalThis, name, { value: undefined, writable: true, configurable: true });
    return [name, descriptor ?? { value: undefined }];
  });
  try {
    return evaluate();
  } finally {
    Object.defineProperties(globalThis, Object.fromEntries(saved));
  }
}

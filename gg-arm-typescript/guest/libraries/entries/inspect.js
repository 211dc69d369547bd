// The package copies the members of Atomics as it loads, and the engine has no Atomics.
globalThis.Atomics = {};
export const { formatWithOptions, inspect } = require("node-inspect-extracted");
delete globalThis.Atomics;

// Has the guest compile a module. Parsing a library's source would take longer than a whole turn.

import { WASI } from "node:wasi";

// This stands in for the runtime's first module, so the guest runs nothing else.
const COMPILER = `
  import { exit, resource, send, toBytecode } from "gg:native";
  send("compiled", JSON.stringify(toBytecode(resource("name")).toBase64()));
  exit(0);`;

/** Returns the bytecode of a module, in base64. */
export function compile(guest, name, source) {
  const resources = { "gg:boot": COMPILER, name, [name]: source };
  const bytesAt = (address, length) => Buffer.from(instance.exports.memory.buffer, address, length);
  let reply, bytecode;
  const gg = {
    call(operation, operationLength, json, jsonLength) {
      const argument = JSON.parse(bytesAt(json, jsonLength));
      if (String(bytesAt(operation, operationLength)) === "compiled") bytecode = argument;
      reply = Buffer.from(JSON.stringify({ ok: resources[argument.name] ?? null }));
      return reply.length;
    },
    take: (address) => void reply.copy(bytesAt(address, reply.length)),
  };
  const wasi = new WASI({ version: "preview1" });
  const instance = new WebAssembly.Instance(guest, { ...wasi.getImportObject(), gg });
  wasi.start(instance);
  return bytecode;
}

// Usage: node build.js GUEST_WASM OUTPUT_FOLDER
//
// Bundles each file of entries/ with the packages that it imports, and has the guest compile the
// bundle. Parsing a library's source would take longer than the rest of a turn.

import fs from "node:fs";
import path from "node:path";
import { WASI } from "node:wasi";

import { buildSync } from "esbuild";

const [guestFile, output] = process.argv.slice(2);
const guest = new WebAssembly.Module(fs.readFileSync(guestFile));

// This stands in for the runtime's first module, so the guest runs nothing else.
const COMPILER = `
  import { exit, resource, send, toBytecode } from "gg:native";
  send("compiled", JSON.stringify(toBytecode(resource("name")).toBase64()));
  exit(0);`;

/** Returns the bytecode of a module, in base64. */
function compile(name, source) {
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

fs.mkdirSync(output);
for (const file of fs.readdirSync("entries")) {
  const name = path.basename(file, ".js");
  const { outputFiles } = buildSync({
    entryPoints: [`entries/${file}`],
    bundle: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    alias: { "@exodus/bytes/utf8.js": "./utf8.js" },
    external: ["gg:*"],
    // The inspector asks whether each object is a URL, which would load that library too.
    define: name === "inspect" ? { URL: "Symbol" } : {},
    write: false,
  });
  fs.writeFileSync(`${output}/${name}`, compile(`gg:libraries/${name}`, outputFiles[0].text));
}

const licences = fs.globSync("node_modules/{*,@*/*}/LICENSE*").sort();
const notices = licences.map((file) => `${path.relative("node_modules", file)}\n\n${fs.readFileSync(file)}`);
fs.writeFileSync(`${output}/LICENSES`, notices.join("\n\n"));

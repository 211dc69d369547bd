// Usage: node build/main.js GUEST_WASM OUTPUT_FOLDER
//
// Writes the files that the runtime reads under the names "gg:libraries/…".

import fs from "node:fs";
import path from "node:path";

import { build } from "esbuild";

import { compile } from "./compile.js";
import { dateFiles } from "./dates.js";
import { zoneFiles } from "./zones.js";

// The first locale of a language also answers to the language alone.
const LOCALES = [
  ...["en-US", "en-AU", "en-CA", "en-GB", "en-IN", "de-DE", "es-ES", "fr-FR", "fr-CA"],
  ...["ja-JP", "lt-LT", "sv-SE", "zh-CN"],
];
const FORMATJS = [
  ...["DisplayNames", "DurationFormat", "getCanonicalLocales", "ListFormat", "Locale", "NumberFormat"],
  ...["PluralRules", "RelativeTimeFormat", "Segmenter"],
];
const SHIMS = { "@exodus/bytes/utf8.js": "utf8.js", buffer: "buffer.js", "process/": "process.js" };

const [guestFile, output] = process.argv.slice(2);
const guest = new WebAssembly.Module(fs.readFileSync(guestFile));

function write(name, text) {
  fs.mkdirSync(path.dirname(`${output}/${name}`), { recursive: true });
  fs.writeFileSync(`${output}/${name}`, text);
}

const shims = {
  name: "shims",
  setup: ({ onResolve }) =>
    onResolve({ filter: /./ }, (wanted) => (SHIMS[wanted.path] ? { path: path.resolve("shims", SHIMS[wanted.path]) } : null)),
};

async function bundle(name, entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["module", "main"],
    external: ["gg:*"],
    plugins: [shims],
    // The inspector asks whether each object is a URL, which would load that library too.
    define: name === "inspect" ? { URL: "Symbol" } : {},
    write: false,
  });
  write(name, compile(guest, `gg:libraries/${name}`, outputFiles[0].text));
}

for (const file of fs.readdirSync("entries")) await bundle(path.basename(file, ".js"), `entries/${file}`);

for (const name of FORMATJS) {
  const folder = `node_modules/@formatjs/intl-${name.toLowerCase()}`;
  await bundle(`intl/${name}`, `${folder}/index.js`);
  for (const locale of LOCALES) {
    const data = [locale, locale.slice(0, 2)].map((tag) => `${folder}/locale-data/${tag}.js`).find(fs.existsSync);
    if (data) write(`intl/${locale}/${name}`, fs.readFileSync(data));
  }
}

write("intl/locales", JSON.stringify(LOCALES));
for (const key of ["calendar", "collation", "currency", "numberingSystem", "timeZone", "unit"]) {
  write(`intl/values/${key}`, JSON.stringify(Intl.supportedValuesOf(key)));
}
for (const locale of LOCALES) {
  for (const [name, contents] of dateFiles(locale)) write(`intl/${locale}/dates/${name}`, JSON.stringify(contents));
}
for (const [name, contents] of zoneFiles(LOCALES)) write(`intl/zones/${name}`, JSON.stringify(contents));

const licences = fs.globSync("node_modules/{*,@*/*}/LICENSE*").sort();
const notices = licences.map((file) => `${path.relative("node_modules", file)}\n\n${fs.readFileSync(file)}`);
const unicode = "The date patterns and zone names come from the Unicode CLDR, under the Unicode License v3.";
write("LICENSES", [...notices, unicode].join("\n\n"));

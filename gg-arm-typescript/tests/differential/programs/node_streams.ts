import { once } from "node:events";
import * as fs from "node:fs";
import readline from "node:readline";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";
import zlib from "node:zlib";

const root = fs.mkdtempSync("/tmp/streams-");
const out = fs.createWriteStream(`${root}/log`);
for (let index = 0; index < 20_000; index++) out.write(`línea ${index}${index % 3 ? "\n" : "\r\n"}`);
out.end("last");
await once(out, "finish");
await pipeline(fs.createReadStream(`${root}/log`), zlib.createGzip(), fs.createWriteStream(`${root}/log.gz`));

let lines: string[] = [];
const input = fs.createReadStream(`${root}/log.gz`).pipe(zlib.createGunzip());
for await (const line of readline.createInterface({ input, crlfDelay: Infinity })) lines.push(line);
console.log(lines.length, lines.at(-1), zlib.crc32(lines.join()));
lines = [];
const reader = readline.createInterface({ input: fs.createReadStream(`${root}/log`, { end: 30, highWaterMark: 1 }), crlfDelay: Infinity });
await once(reader.on("line", (line) => lines.push(line)), "close");
console.log(lines);
try {
  for await (const _ of readline.createInterface({ input: fs.createReadStream(`${root}/gone`) }));
} catch (error) {
  console.log((error as NodeJS.ErrnoException).code);
}

const packed = fs.readFileSync(`${root}/log.gz`);
console.log(zlib.gunzipSync(packed).equals(fs.readFileSync(`${root}/log`)), zlib.gunzipSync(zlib.gzipSync("")));
console.log(zlib.gunzipSync(Buffer.concat([zlib.gzipSync("one "), zlib.gzipSync("two", { level: 9 }), Buffer.alloc(9)])).toString());
console.log(`${zlib.inflateSync(zlib.deflateSync("a"))}${zlib.inflateRawSync(zlib.deflateRawSync("b"))}${zlib.unzipSync(zlib.deflateSync("c"))}`);
console.log(`${await promisify(zlib.gunzip)(await promisify(zlib.gzip)("later"))}`, await promisify(zlib.gunzip)(packed.subarray(9)).catch(String));
for (const broken of [packed.subarray(0, 500), Buffer.from("plain text"), Buffer.alloc(0)]) {
  try {
    console.log(zlib.gunzipSync(broken));
  } catch (error) {
    console.log((error as NodeJS.ErrnoException).code, String(error));
  }
}
fs.rmSync(root, { recursive: true });

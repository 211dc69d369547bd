import { createHash, createHmac, hash, randomBytes } from "node:crypto";
import util from "node:util";

const bytes = Buffer.from("héllo ✓ 😀?>");
for (const encoding of ["hex", "base64", "base64url", "latin1", "utf8"] as const) {
  console.log(bytes.toString(encoding), Buffer.from(bytes.toString(encoding), encoding).equals(bytes), bytes.toString(encoding, 1, 4));
}
console.log(bytes.subarray(1, 3), bytes.subarray(0, 2).toString(), bytes.indexOf("✓"), Buffer.byteLength("é😀"), JSON.stringify(Buffer.alloc(2, 7)));
console.log(Buffer.concat([bytes, Uint8Array.of(1)]).readUInt32BE(1), Buffer.from("hi", "utf16le"), bytes instanceof Buffer, `${bytes}`, { bytes });
for (const name of ["md5", "sha1", "SHA256", "sha384", "sha512"]) {
  const started = createHash(name).update("a".repeat(200));
  console.log(started.copy().update(bytes).digest("hex"), started.digest("base64"));
  console.log(createHmac(name, "key").update(bytes).digest("hex"), createHmac(name, "k".repeat(150)).digest().subarray(0, 20));
}
console.log(hash("sha256", ""), randomBytes(5).length, util.format("%s=%d", "a", 1), util.inspect({ a: { b: 1 } }, { depth: 0 }));

// Node's Buffer. The library converts text one character at a time, so the engine does that instead.

import { loadLibrary } from "gg:boot";
import { fromBytes, isUtf8, toBytes } from "gg:text";

export const { Buffer } = loadLibrary("buffer");
const { byteLength, from } = Buffer;
const { toString } = Buffer.prototype;

Buffer.from = (value, encoding, length) => {
  if (typeof value !== "string") return from(value, encoding, length);
  if (isUtf8(encoding ?? "utf8")) return from(toBytes(value).buffer);
  return from(value, encoding === "base64url" ? "base64" : encoding);
};

Buffer.byteLength = (value, encoding) => (typeof value === "string" ? Buffer.from(value, encoding).length : byteLength(value));

Buffer.prototype.toString = function (encoding = "utf8", start = 0, end = this.length) {
  if (!isUtf8(encoding) && !["hex", "base64", "base64url"].includes(encoding)) return toString.call(this, encoding, start, end);
  return fromBytes(toBytes(this).subarray(Math.max(start, 0), Math.max(end, 0)), encoding);
};

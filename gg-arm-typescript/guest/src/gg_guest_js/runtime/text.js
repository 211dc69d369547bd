// Converts between text and bytes as Node's modules do. UTF-8 needs no library.

import { load } from "gg:boot";
import { decodeUtf8, encodeUtf8 } from "gg:native";

export const isUtf8 = (encoding) => /^utf-?8$/i.test(encoding);

/** Returns the bytes of a string or of any view of a buffer. */
export function toBytes(data, encoding) {
  if (typeof data === "string") {
    return isUtf8(encoding ?? "utf8") ? encodeUtf8(data.toWellFormed()) : load("buffer").Buffer.from(data, encoding);
  }
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  if (data instanceof ArrayBuffer) return new Uint8Array(data);
  throw new TypeError("The data must be a string, a Buffer, a TypedArray or a DataView");
}

/** Returns text if there is an encoding, and otherwise a Buffer that shares the bytes. */
export function fromBytes(bytes, encoding) {
  if (isUtf8(encoding)) return decodeUtf8(bytes) ?? new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (encoding === "hex") return bytes.toHex();
  if (encoding === "base64") return bytes.toBase64();
  if (encoding === "base64url") return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
  const buffer = load("buffer").Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return encoding ? buffer.toString(encoding) : buffer;
}

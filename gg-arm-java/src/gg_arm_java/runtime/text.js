// Converts between JavaScript's strings and the arrays that the JDK keeps text in.

import * as host from "gg:host";
import { $ } from "./linker.js";

const CHUNK = 8192;

export function fromChars(chars, from, to) {
  if (to - from <= CHUNK) return String.fromCharCode.apply(null, chars.subarray(from, to));
  let text = "";
  for (; from < to; from += CHUNK)
    text += String.fromCharCode.apply(null, chars.subarray(from, Math.min(from + CHUNK, to)));
  return text;
}

export function toChars(text) {
  const { length } = text;
  // Below this length, a loop is quicker than finding out that the text is ASCII.
  const bytes = length > 16 && encodeUtf8(text);
  if (bytes?.length === length) return new Uint16Array(bytes);
  const chars = new Uint16Array(length);
  for (let i = 0; i < length; i++) chars[i] = text.charCodeAt(i);
  return chars;
}

/** Returns the text of some bytes, or undefined if they are malformed. */
export const decodeUtf8 = (bytes, from, length) => host.decodeUtf8(new Uint8Array(bytes.buffer, from, length));

/** Returns the bytes of a text, or undefined if it has half a surrogate pair. */
export const encodeUtf8 = (text) => (text.isWellFormed() ? new Int8Array(host.encodeUtf8(text).buffer) : undefined);

/** Returns an equal string that is another object, as `==` must find it. The engine has only one empty string. */
export const copyString = (text) => ` ${text}`.slice(1);

/** Copies a short string. Copying a long one would make a loop quadratic, and few literals are so long. */
export const newString = (text) => (text.length < 256 ? copyString(text) : text);

const internedIndexes = new Map();

/** Returns the one string of this text that literals stand for. It is the engine's own name of such a property. */
export function intern(text) {
  if (!/^\d{1,10}$/.test(text)) return Object.keys({ [text]: 0 })[0];
  return internedIndexes.get(text) ?? internedIndexes.set(text, text).get(text);
}

// The JDK often reads the same few strings' bytes again and again.
const recent = [];
export function bytesOf(text) {
  for (const entry of recent) if (entry.text === text) return entry.bytes;
  const bytes = new Int8Array(toChars(text).buffer);
  if (recent.unshift({ text, bytes }) > 3) recent.pop();
  return bytes;
}

export const textOf = (object) => (typeof object === "string" ? object : object["toString()"]());
export const checkRange = (from, to, length) =>
  from < 0 || from > to || to > length
    ? $["java.lang.String::checkBoundsBeginEnd(int,int,int)"](from, to, length)
    : undefined;

// java.lang.String is JavaScript's string. The common methods are written here; the rest are the
// JDK's, which see each string as an array of UTF-16 bytes.

import { arrayOf } from "../intrinsics.js";
import { $, original } from "../linker.js";
import {
  bytesOf,
  checkRange,
  copyString,
  decodeUtf8,
  encodeUtf8,
  fromChars,
  intern,
  textOf,
  toChars,
} from "../text.js";
import { nativesIn } from "../types.js";

const STRING = "java.lang.String";
const NOT_ASCII = /[^\0-\x7f]/;
// Character.isWhitespace does not count these as white space.
const NOT_SPACE = /[^\t-\r\x1c- \u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000]/;
const MAX_HASHES = 50_000;
const hashes = new Map();

Object.defineProperties(String.prototype, {
  coder_n: { value: 1 },
  value_r: {
    get() {
      return bytesOf(this);
    },
  },
});

const checkCount = (from, count, length) =>
  $["java.lang.String::checkBoundsOffCount(int,int,int)"](from, count, length);
const character = (code) => (code >= 0 && code <= 0x10ffff ? String.fromCodePoint(code) : undefined);
const isUtf8 = (charset) => charset.name_r === "UTF-8";
const patterns = () => (loadedPatterns ??= nativesIn("patterns"));
let loadedPatterns;

function hashOf(text) {
  let hash = 0;
  for (let i = 0, { length } = text; i < length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
  if (hashes.size === MAX_HASHES) hashes.clear();
  if (text.length < 256) hashes.set(text, hash);
  return hash;
}

function compare(a, b) {
  if (a === b) return 0;
  const shared = Math.min(a.length, b.length);
  for (let i = 0; i < shared; i++) {
    const difference = a.charCodeAt(i) - b.charCodeAt(i);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

function stripTrailing(text) {
  let end = text.length;
  while (end > 0 && !NOT_SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}

function stripLeading(text) {
  const start = text.search(NOT_SPACE);
  return start < 0 ? "" : text.slice(start);
}

/** Returns a method with a quick way, which gives undefined to leave a call to the JDK. */
function withFastPath(key, quick) {
  const jdk = original(STRING, key);
  return {
    [key](a, b, c, d) {
      return quick(this, a, b, c, d) ?? jdk(this, a, b, c, d);
    },
  };
}

// The JDK has rules of its own for three languages, and for where a sigma is final.
const casing = (method) => (text, locale) =>
  text.includes("Σ") || /^(tr|az|lt)$/.test(locale?.["getLanguage()"]()) ? undefined : orSame(text, text[method]());

function equalIgnoringCase(a, b) {
  if (a.length !== b?.length) return 0;
  return NOT_ASCII.test(a + b) ? undefined : +(a.toLowerCase() === b.toLowerCase());
}

/** Java returns the string itself from a method that finds nothing to change in it. */
const orSame = (text, changed) => (changed === text ? text : changed);

function building(object, text) {
  object.text = text;
  return object;
}

const natives = {
  COMPACT_STRINGS_n: () => 0,
  "finish()"() {
    if (this.text !== undefined) return this.text;
    const { buffer, length } = this.value_r;
    return this.coder_n
      ? fromChars(new Uint16Array(buffer), 0, length >> 1)
      : fromChars(new Uint8Array(buffer), 0, length);
  },
  "<init>(String)"(text) {
    return building(this, copyString(text.slice()));
  },
  "<init>(char[],int,int)"(chars, from, count) {
    if ((from | count) < 0 || from + count > chars.length) checkCount(from, count, chars.length);
    return building(this, fromChars(chars, from, from + count));
  },
  "<init>(char[],int,int,Void)"(chars, from, count) {
    return building(this, fromChars(chars, from, from + count));
  },
  "<init>(AbstractStringBuilder,Void)"(builder) {
    return building(this, copyString(builder.text));
  },
  ...withFastPath("<init>(java.nio.charset.Charset,byte[],int,int)", (object, charset, bytes, from, length) => {
    const text = isUtf8(charset) ? decodeUtf8(bytes, from, length) : undefined;
    return text === undefined ? undefined : building(object, text);
  }),
  ...withFastPath("getBytes()", encodeUtf8),
  ...withFastPath("getBytes(java.nio.charset.Charset)", (text, charset) =>
    isUtf8(charset) ? encodeUtf8(text) : undefined,
  ),
  ...withFastPath("newStringNoRepl(byte[],java.nio.charset.Charset)", (_, bytes, charset) =>
    isUtf8(charset) ? decodeUtf8(bytes, 0, bytes.length) : undefined,
  ),

  "length()"() {
    return this.length;
  },
  "isEmpty()"() {
    return +(this === "");
  },
  "charAt(int)"(index) {
    const code = this.charCodeAt(index);
    return code === code ? code : $["java.lang.String::checkIndex(int,int)"](index, this.length);
  },
  "codePointAt(int)"(index) {
    return this.codePointAt(index) ?? $["java.lang.String::checkIndex(int,int)"](index, this.length);
  },
  "getChars(int,int,char[],int)"(from, to, chars, at) {
    checkRange(from, to, this.length);
    if (at < 0 || at + to - from > chars.length) checkCount(at, to - from, chars.length);
    chars.set(toChars(this.slice(from, to)), at);
  },
  "toCharArray()"() {
    return toChars(this);
  },
  "toString()"() {
    return this;
  },
  "intern()"() {
    return intern(this);
  },
  "equals(Object)"(other) {
    return +(this === other);
  },
  "hashCode()"() {
    return hashes.get(this) ?? hashOf(this);
  },
  "compareTo(String)"(other) {
    return compare(this, other);
  },
  "startsWith(String)"(prefix) {
    return +(prefix.length <= this.length && this.startsWith(prefix));
  },
  "startsWith(String,int)"(prefix, at) {
    return +(at >= 0 && at + prefix.length <= this.length && this.startsWith(prefix, at));
  },
  "endsWith(String)"(suffix) {
    return +(suffix.length <= this.length && this.endsWith(suffix));
  },
  "contains(CharSequence)"(part) {
    return +this.includes(textOf(part));
  },
  "indexOf(int)"(code) {
    return this["indexOf(int,int)"](code, 0);
  },
  "indexOf(int,int)"(code, from) {
    return character(code) ? this.indexOf(character(code), from) : -1;
  },
  "lastIndexOf(int,int)"(code, from) {
    return character(code) && from >= 0 ? this.lastIndexOf(character(code), from) : -1;
  },
  "indexOf(String)"(part) {
    return this.indexOf(textOf(part));
  },
  "indexOf(String,int)"(part, from) {
    return this.indexOf(textOf(part), from);
  },
  "lastIndexOf(String,int)"(part, from) {
    return from < 0 ? -1 : this.lastIndexOf(textOf(part), from);
  },
  "substring(int)"(from) {
    if (from < 0 || from > this.length) checkRange(from, this.length, this.length);
    return this.slice(from);
  },
  "substring(int,int)"(from, to) {
    if (from < 0 || from > to || to > this.length) checkRange(from, to, this.length);
    return this.slice(from, to);
  },
  "concat(String)"(other) {
    return this + textOf(other);
  },
  "replace(char,char)"(old, replacement) {
    return orSame(this, this.split(String.fromCharCode(old)).join(String.fromCharCode(replacement)));
  },
  "replace(CharSequence,CharSequence)"(old, replacement) {
    // Each dollar is doubled, since JavaScript gives one a meaning in a replacement.
    return this.replaceAll(textOf(old), textOf(replacement).split("$").join("$$"));
  },
  "trim()"() {
    let from = 0;
    let to = this.length;
    while (from < to && this.charCodeAt(from) <= 32) from++;
    while (from < to && this.charCodeAt(to - 1) <= 32) to--;
    return this.slice(from, to);
  },
  "strip()"() {
    return stripTrailing(stripLeading(this));
  },
  "stripLeading()"() {
    return stripLeading(this);
  },
  "stripTrailing()"() {
    return stripTrailing(this);
  },
  "isBlank()"() {
    return +!NOT_SPACE.test(this);
  },
  "lines()"() {
    const lines = this.includes("\r") ? this.split(/\r\n?|\n/) : this.split("\n");
    if (lines.at(-1) === "") lines.pop();
    return $["java.util.Arrays::stream(Object[])"](arrayOf("java.lang.String[]", lines));
  },
  ...withFastPath("repeat(int)", (text, count) => (count < 0 ? undefined : text.repeat(count))),
  ...withFastPath("toLowerCase()", casing("toLowerCase")),
  ...withFastPath("toUpperCase()", casing("toUpperCase")),
  ...withFastPath("toLowerCase(java.util.Locale)", casing("toLowerCase")),
  ...withFastPath("toUpperCase(java.util.Locale)", casing("toUpperCase")),
  ...withFastPath("equalsIgnoreCase(String)", equalIgnoringCase),
  "split(String)"(pattern) {
    return (loadedPatterns ?? patterns()).split(this, pattern, 0) ?? this["split(String,int)"](pattern, 0);
  },
  ...withFastPath("split(String,int,boolean)", (text, pattern, limit, delimiters) =>
    delimiters ? undefined : patterns().split(text, pattern, limit),
  ),
  ...withFastPath("replaceAll(String,String)", (text, pattern, replacement) =>
    patterns().replaceAll(text, pattern, replacement),
  ),
  ...withFastPath("matches(String)", (text, pattern) => patterns().matches(text, pattern)),
  "join(String,String,String,String[],int)": (prefix, suffix, delimiter, parts, count) =>
    prefix + Array.prototype.slice.call(parts, 0, count).join(delimiter) + suffix,
  "valueOf(Object)": (object) => (object === null ? "null" : textOf(object)),
  "valueOf(char)": (code) => String.fromCharCode(code),
};

export default { [STRING]: natives };

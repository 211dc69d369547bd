// StringBuilder and StringBuffer hold a JavaScript string. What changes it is written here; what
// only reads it may be the JDK's, which sees its fields through the getters below.

import { $ } from "../linker.js";
import { failure } from "../throwing.js";
import { bytesOf, checkRange, fromChars, newString, textOf } from "../text.js";
import { typeNamed } from "../types.js";

for (const name of ["java.lang.StringBuilder", "java.lang.StringBuffer"]) {
  Object.defineProperties(typeNamed(name).prototype, {
    text: { value: "", writable: true },
    coder_n: { value: 1 },
    count_n: {
      get() {
        return this.text.length;
      },
    },
    value_r: {
      get() {
        return bytesOf(this.text);
      },
    },
  });
}

const checkIndex = (index, { length }) =>
  index < 0 || index >= length ? $["java.lang.String::checkIndex(int,int)"](index, length) : undefined;
const sequence = (value) => (value === null ? null : textOf(value)) ?? "null";

function section(value, from, to) {
  const { length } = value;
  if (from < 0 || from > to || to > length) {
    throw failure("java.lang.IndexOutOfBoundsException", `Range [${from}, ${to}) out of bounds for length ${length}`);
  }
  return typeof value === "string" ? value.slice(from, to) : fromChars(value, from, to);
}

function splice(builder, from, to, inserted) {
  const { text } = builder;
  checkRange(from, Math.min(to, text.length), text.length);
  builder.text = text.slice(0, from) + inserted + text.slice(to);
  return builder;
}

/** For each list of parameters that `append` and `insert` take, the text that they stand for. */
const TEXTS = {
  Object: sequence,
  String: sequence,
  CharSequence: sequence,
  StringBuffer: sequence,
  AbstractStringBuilder: sequence,
  "CharSequence,int,int": (value, from, to) => section(sequence(value), from, to),
  "char[]": (chars) => fromChars(chars, 0, chars.length),
  "char[],int,int": (chars, from, count) => section(chars, from, from + count),
  boolean: (value) => (value ? "true" : "false"),
  char: (code) => String.fromCharCode(code),
  int: String,
  long: String,
  float: (value) => $["java.lang.Float::toString(float)"](value),
  double: (value) => $["java.lang.Double::toString(double)"](value),
};

const natives = {
  "<init>()"() {
    return this;
  },
  "<init>(int)"(capacity) {
    if (capacity < 0) throw failure("java.lang.NegativeArraySizeException", `${capacity}`);
    return this;
  },
  "<init>(String)"(text) {
    this.text = textOf(text);
    return this;
  },
  "length()"() {
    return this.text.length;
  },
  "capacity()"() {
    return Math.max(this.text.length, 16);
  },
  "ensureCapacity(int)"() {},
  "trimToSize()"() {},
  "charAt(int)"(index) {
    checkIndex(index, this.text);
    return this.text.charCodeAt(index);
  },
  "setCharAt(int,char)"(index, code) {
    checkIndex(index, this.text);
    splice(this, index, index + 1, String.fromCharCode(code));
  },
  "setLength(int)"(length) {
    if (length < 0) throw failure("java.lang.StringIndexOutOfBoundsException", `String index out of range: ${length}`);
    this.text = this.text.slice(0, length).padEnd(length, "\0");
  },
  "appendCodePoint(int)"(code) {
    this.text += $["java.lang.Character::toString(int)"](code);
    return this;
  },
  "delete(int,int)"(from, to) {
    return splice(this, from, to, "");
  },
  "deleteCharAt(int)"(index) {
    checkIndex(index, this.text);
    return splice(this, index, index + 1, "");
  },
  "replace(int,int,String)"(from, to, text) {
    return splice(this, from, to, textOf(text));
  },
  "reverse()"() {
    this.text = Array.from(this.text).reverse().join("");
    return this;
  },
  "repeat(int,int)"(code, count) {
    return this["repeat(CharSequence,int)"]($["java.lang.Character::toString(int)"](code), count);
  },
  "repeat(CharSequence,int)"(value, count) {
    this.text += sequence(value)["repeat(int)"](count);
    return this;
  },
  "toString()"() {
    return newString(this.text);
  },
};
natives["<init>(CharSequence)"] = natives["<init>(String)"];

for (const key of [
  "substring(int,int)",
  "indexOf(String,int)",
  "lastIndexOf(String,int)",
  "codePointAt(int)",
  "getChars(int,int,char[],int)",
]) {
  natives[key] = function (...values) {
    return this.text[key](...values);
  };
}

for (const [parameters, convert] of Object.entries(TEXTS)) {
  natives[`append(${parameters})`] = function (a, b, c) {
    // The value is converted first, since its toString may itself append to this builder.
    const text = convert(a, b, c);
    this.text += text;
    return this;
  };
  natives[`insert(int,${parameters})`] = function (at, a, b, c) {
    checkRange(at, this.text.length, this.text.length);
    return splice(this, at, at, convert(a, b, c));
  };
}

// These two are most of what is ever appended.
natives["append(String)"] = function (text) {
  this.text += text;
  return this;
};
natives["append(char)"] = function (code) {
  this.text += String.fromCharCode(code);
  return this;
};

export default { "java.lang.AbstractStringBuilder": natives, "java.lang.StringBuilder": natives };

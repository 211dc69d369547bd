// Boxing, the bits of a float, and the conversions and functions that the engine has built in.

import { toLong } from "../intrinsics.js";
import { original } from "../linker.js";
import { typeNamed } from "../types.js";

const bits = new DataView(new ArrayBuffer(8));

/** Boxes a value. The small ones are shared, as `==` on them relies on. */
function boxing(className) {
  const { prototype } = typeNamed(className);
  const shared = new Array(256).fill(null);
  const box = (value) => {
    const object = Object.create(prototype);
    if (typeof value === "bigint") object.value_j = value;
    else object.value_n = value;
    return object;
  };
  return (value) => (value < -128 || value > 127 ? box(value) : (shared[Number(value) + 128] ??= box(value)));
}

const boxInteger = boxing("java.lang.Integer");
const boxLong = boxing("java.lang.Long");

const jdkParseInt = original("java.lang.Integer", "parseInt(String)");
const jdkParseLong = original("java.lang.Long", "parseLong(String)");
const jdkParseDouble = original("java.lang.Double", "parseDouble(String)");

/** Returns the value of up to 15 decimal digits, or -1 for any other text. */
function plainDigits(text) {
  const length = text === null ? 0 : text.length;
  let value = length === 0 || length > 15 ? -1 : 0;
  for (let i = 0; i < length && value >= 0; i++) {
    const digit = text.charCodeAt(i) - 48;
    value = digit >= 0 && digit <= 9 ? value * 10 + digit : -1;
  }
  return value;
}

function parseInteger(text) {
  const value = plainDigits(text);
  if (value >= 0 && value <= 0x7fffffff) return value | 0;
  return /^-\d{1,9}$/.test(text) ? text | 0 : jdkParseInt(undefined, text);
}

function parseLong(text) {
  const value = plainDigits(text);
  if (value >= 0) return BigInt(value);
  return /^-?\d{1,18}$/.test(text) ? BigInt(text) : jdkParseLong(undefined, text);
}

/** JavaScript reads a number as Java does if it starts and ends with a digit, and has no prefix such as `0x`. */
function parseDouble(text) {
  const value = +text;
  const first = text.charCodeAt(0);
  const isPlain =
    (first === 45 || isDigit(first)) && !(text.charCodeAt(1) > 57) && isDigit(text.charCodeAt(text.length - 1));
  return isPlain && value === value ? value : jdkParseDouble(undefined, text);
}

const jdkCompare = original("java.lang.Double", "compare(double,double)");
const jdkToString = original("java.lang.Double", "toString(double)");
function doubleToString(value) {
  const size = Math.abs(value);
  if (size === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  if (!Number.isFinite(value)) return `${value}`;
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : `${value}`;
  // Java writes at least two digits, which changes the choice only among the very smallest.
  if (size < 1e-300) return jdkToString(undefined, value);
  const [digits, exponent] = value.toExponential().split("e");
  return `${digits.includes(".") ? digits : `${digits}.0`}E${Number(exponent)}`;
}

const radixOf = (radix) => (radix < 2 || radix > 36 ? 10 : radix);
const unsigned = (value) => (typeof value === "bigint" ? value & 0xffffffffffffffffn : value >>> 0);

const math = {
  "pow(double,double)": Math.pow,
  "atan2(double,double)": Math.atan2,
  "round(double)": (value) => toLong(Math.round(value)),
  "min(int,int)": Math.min,
  "max(int,int)": Math.max,
  "min(double,double)": Math.min,
  "max(double,double)": Math.max,
  "multiplyHigh(long,long)": (a, b) => (a * b) >> 64n,
};
for (const name of [
  "sqrt",
  "floor",
  "ceil",
  "abs",
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "exp",
  "log",
  "log10",
]) {
  math[`${name}(double)`] = Math[name];
}

/** Character's tests and conversions, answered at once for ASCII. */
const characters = { "valueOf(char)": boxing("java.lang.Character") };
const isUpper = (code) => code >= 65 && code <= 90;
const isLower = (code) => code >= 97 && code <= 122;
const isDigit = (code) => code >= 48 && code <= 57;
const ASCII = {
  isDigit,
  isUpperCase: isUpper,
  isLowerCase: isLower,
  isLetter: (code) => isLower(code | 32),
  isLetterOrDigit: (code) => isLower(code | 32) || isDigit(code),
  isWhitespace: (code) => (code >= 9 && code <= 13) || (code >= 28 && code <= 32),
  toUpperCase: (code) => (isLower(code) ? code - 32 : code),
  toLowerCase: (code) => (isUpper(code) ? code + 32 : code),
};
for (const [name, quick] of Object.entries(ASCII)) {
  const jdk = original("java.lang.Character", `${name}(char)`);
  characters[`${name}(char)`] = (code) => (code < 128 ? +quick(code) : jdk(undefined, code));
}

export default {
  "java.lang.Integer": {
    "valueOf(int)": boxInteger,
    "toString(int)": String,
    "toString(int,int)": (value, radix) => value.toString(radixOf(radix)),
    "toUnsignedString0(int,int)": (value, shift) => unsigned(value).toString(1 << shift),
    "numberOfLeadingZeros(int)": Math.clz32,
    "parseInt(String)": parseInteger,
    "valueOf(String)": (text) => boxInteger(parseInteger(text)),
  },
  "java.lang.Long": {
    "valueOf(long)": boxLong,
    "toString(long)": String,
    "toString(long,int)": (value, radix) => value.toString(radixOf(radix)),
    "toUnsignedString0(long,int)": (value, shift) => unsigned(value).toString(1 << shift),
    "parseLong(String)": parseLong,
    "valueOf(String)": (text) => boxLong(parseLong(text)),
  },
  "java.lang.Double": {
    "toString(double)": doubleToString,
    "compare(double,double)": (a, b) => (a < b ? -1 : a > b ? 1 : a === b && a !== 0 ? 0 : jdkCompare(undefined, a, b)),
    "doubleToRawLongBits(double)": (value) => (bits.setFloat64(0, value), bits.getBigInt64(0)),
    "longBitsToDouble(long)": (value) => (bits.setBigInt64(0, value), bits.getFloat64(0)),
    "parseDouble(String)": parseDouble,
  },
  "java.lang.Float": {
    "floatToRawIntBits(float)": (value) => (bits.setFloat32(0, value), bits.getInt32(0)),
    "intBitsToFloat(int)": (value) => (bits.setInt32(0, value), bits.getFloat32(0)),
  },
  "java.lang.Character": characters,
  "java.lang.Math": math,
  "java.lang.StrictMath": { "sqrt(double)": Math.sqrt },
};

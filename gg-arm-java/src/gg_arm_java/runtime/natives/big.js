// BigInteger's arithmetic on the engine's BigInt. A result works out its array of magnitude words
// only if the JDK's own code asks for it.

import { original } from "../linker.js";
import { define, typeNamed } from "../types.js";

const CLASS = "java.math.BigInteger";
const { prototype } = typeNamed(CLASS);
// The engine's own limit is a little over a million bits.
const MAX_WORDS = 16_000;

define(prototype, "big", undefined);
Object.defineProperty(prototype, "mag_r", {
  get() {
    const digits = (this.big < 0n ? -this.big : this.big).toString(16);
    const words = new Int32Array(this.big ? Math.ceil(digits.length / 8) : 0);
    for (let i = words.length, end = digits.length; i > 0; end -= 8)
      words[--i] = parseInt(digits.substring(end - 8, end), 16);
    return define(this, "mag_r", words);
  },
  set(words) {
    define(this, "mag_r", words);
  },
});

function valueOf(object) {
  if (object.big !== undefined) return object.big;
  if (object.mag_r.length > MAX_WORDS) throw new RangeError("BigInt is too large");
  const size = BigInt(`0x0${Array.from(object.mag_r, (word) => (word >>> 0).toString(16).padStart(8, "0")).join("")}`);
  return (object.big = object.signum_n < 0 ? -size : size);
}

function objectOf(big) {
  const object = Object.create(prototype);
  object.big = big;
  object.signum_n = big < 0n ? -1 : +(big > 0n);
  return object;
}

function modPow(base, exponent, modulus) {
  if (exponent < 0n || modulus <= 0n) return undefined;
  let result = 1n % modulus;
  for (base = ((base % modulus) + modulus) % modulus; exponent; exponent >>= 1n) {
    if (exponent & 1n) result = (result * base) % modulus;
    base = (base * base) % modulus;
  }
  return result;
}

/** Each function returns undefined to leave a call to the JDK, which has the message for a bad argument. */
const OPERATIONS = {
  [`add(${CLASS})`]: (a, b) => a + b,
  [`subtract(${CLASS})`]: (a, b) => a - b,
  [`multiply(${CLASS})`]: (a, b) => a * b,
  [`divide(${CLASS})`]: (a, b) => (b ? a / b : undefined),
  [`remainder(${CLASS})`]: (a, b) => (b ? a % b : undefined),
  [`mod(${CLASS})`]: (a, b) => (b > 0n ? ((a % b) + b) % b : undefined),
  [`modPow(${CLASS},${CLASS})`]: modPow,
  [`compareTo(${CLASS})`]: (a, b) => (a < b ? -1 : +(a > b)),
  "pow(int)": (a, exponent) => (exponent < 0 ? undefined : a ** BigInt(exponent)),
  "toString(int)": (a, radix) => a.toString(radix < 2 || radix > 36 ? 10 : radix),
};

const natives = {};
for (const [key, quick] of Object.entries(OPERATIONS)) {
  const jdk = original(CLASS, key);
  natives[key] = function (...values) {
    let result;
    try {
      result = quick(valueOf(this), ...values.map((value) => (typeof value === "number" ? value : valueOf(value))));
    } catch (error) {
      if (!/too large/.test(error?.message)) throw error;
    }
    return typeof result === "bigint" ? objectOf(result) : (result ?? jdk(this, ...values));
  };
}

export default { [CLASS]: natives };

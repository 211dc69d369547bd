// java.util.Formatter: a quick way for `%s`, `%d`, `%x` and `%f` in English. Anything else is left to the JDK.

import { $, original } from "../linker.js";
import { textOf } from "../text.js";

const FORMATTER = "java.util.Formatter";
const FORMAT = "format(java.util.Locale,String,Object[])";
const SPECIFIER = /%(?:([n%])|(-?,?|0?,?)([1-9]\d{0,2})?(?:\.(\d\d?))?([sdxf]))|%|[^%]+/g;
const MAX_FORMATS_KEPT = 200;
/** Destinations whose `append` throws nothing that a Formatter would have to keep. */
const DESTINATIONS = ["java.lang.StringBuilder", "java.io.PrintStream", "java.io.PrintWriter"];
const jdkFormat = original(FORMATTER, FORMAT);
const formats = new Map();

const isEnglish = (locale) =>
  locale === null || locale === $["java.util.Locale::US_r"] || locale === $["java.util.Locale::ROOT_r"];

/** Returns a format's pieces, each a text or a specifier. It is null if any is not handled here, or is an error. */
function parse(format) {
  const pieces = [];
  for (const [text, sign, flags, width, precision, conversion] of format.matchAll(SPECIFIER)) {
    if (text === "%") return null;
    if (!conversion) pieces.push(sign === "n" ? "\n" : (sign ?? text));
    else if (precision && conversion !== "f") return null;
    else if ((/[-0]/.test(flags) && !width) || (/[0,]/.test(flags) && conversion === "s")) return null;
    else if (flags.includes(",") && conversion === "x") return null;
    else pieces.push({ flags, width: width | 0, precision: precision === undefined ? 6 : +precision, conversion });
  }
  return pieces;
}

function fits({ conversion }, value) {
  if (conversion === "s") return value === null || !value["?java.util.Formattable"];
  const type = value?.$type.name;
  if (conversion === "f") return type === "java.lang.Double" && /^-?[\d.]+$/.test(value.value_n);
  if (type !== "java.lang.Integer" && type !== "java.lang.Long") return false;
  return conversion === "d" || wholeOf(value) >= 0;
}

const wholeOf = (value) => (value.$type.name === "java.lang.Long" ? value.value_j : value.value_n);

/** Java rounds a double's shortest decimal form, half up, where toFixed would round its exact value. */
function fixed(size, precision) {
  const [whole, fraction = ""] = `${size}`.split(".");
  const digits =
    BigInt(whole + fraction.slice(0, precision).padEnd(precision, "0")) + BigInt(fraction[precision] >= "5");
  const text = `${digits}`.padStart(precision + 1, "0");
  return precision ? [text.slice(0, -precision), `.${text.slice(-precision)}`] : [text, ""];
}

function number({ flags, width, precision, conversion }, boxed) {
  const value = conversion === "f" ? boxed.value_n : wholeOf(boxed);
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const size = sign ? -value : value;
  const [whole, fraction] =
    conversion === "f" ? fixed(size, precision) : [size.toString(conversion === "x" ? 16 : 10), ""];
  const digits = (flags.endsWith(",") ? whole.replace(/\B(?=(?:\d{3})+$)/g, ",") : whole) + fraction;
  return sign + (flags[0] === "0" ? digits.padStart(width - sign.length, "0") : digits);
}

function render(specifier, value) {
  const text =
    specifier.conversion === "s" ? ((value === null ? null : textOf(value)) ?? "null") : number(specifier, value);
  return specifier.flags[0] === "-" ? text.padEnd(specifier.width) : text.padStart(specifier.width);
}

function format(locale, text, values) {
  if (formats.size === MAX_FORMATS_KEPT) formats.clear();
  if (!formats.has(text)) formats.set(text, text === null ? null : parse(text));
  const pieces = formats.get(text);
  let next = 0;
  const isPlain =
    pieces !== null &&
    values !== null &&
    isEnglish(locale) &&
    DESTINATIONS.includes(this.a_r?.$type.name) &&
    pieces.every((piece) => typeof piece === "string" || (next < values.length && fits(piece, values[next++])));
  if (!isPlain) return jdkFormat(this, locale, text, values);
  next = 0;
  for (const piece of pieces)
    this.a_r["append(CharSequence)"](typeof piece === "string" ? piece : render(piece, values[next++]));
  return this;
}

/** Returns one of Formatter's symbols, which in English needs none of the locale data. */
function symbol(name, text) {
  const key = `${name}(java.util.Locale)`;
  const jdk = original(FORMATTER, key);
  return { [key]: (locale) => (isEnglish(locale) ? text.charCodeAt(0) : jdk(undefined, locale)) };
}

export default {
  [FORMATTER]: {
    [FORMAT]: format,
    ...symbol("getZero", "0"),
    ...symbol("getDecimalSeparator", "."),
    ...symbol("getGroupingSeparator", ","),
    ...symbol("getMinusSign", "-"),
  },
};

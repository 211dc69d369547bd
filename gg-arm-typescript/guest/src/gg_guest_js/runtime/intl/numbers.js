// Intl.NumberFormat. FormatJS is slow to load and to run, so the common options for American English
// are handled here, and it gets the rest.

import { load } from "gg:boot";
import { resolveLocale, supportedLocalesOf } from "gg:intl/locales";

const COMMON_OPTIONS = {
  style: ["decimal", "percent", "currency"],
  notation: ["standard", "compact"],
  compactDisplay: ["short"],
  signDisplay: ["auto", "always", "never", "exceptZero"],
  useGrouping: [true, false],
  currency: true,
  minimumIntegerDigits: true,
  minimumFractionDigits: true,
  maximumFractionDigits: true,
  maximumSignificantDigits: true,
};
const COMPACT_SUFFIXES = ["", "K", "M", "B", "T"];

/** A magnitude as `0.digits` times ten to the `point`. Rounding works on the shortest decimal. */
function toDecimal(magnitude) {
  if (typeof magnitude === "bigint") return { digits: String(magnitude), point: String(magnitude).length };
  const [mantissa, exponent] = magnitude.toExponential().split("e");
  return { digits: mantissa.replace(".", ""), point: Number(exponent) + 1 };
}

/** Rounds half away from zero, and gives the digits before and after the point. */
function rounded({ digits, point }, places) {
  const kept = point + places;
  const units = kept < 0 ? 0n : BigInt(digits.slice(0, kept).padEnd(kept, "0")) + (digits[kept] >= "5" ? 1n : 0n);
  if (places <= 0) return [String(units * 10n ** BigInt(-places)), ""];
  const text = String(units).padStart(places + 1, "0");
  return [text.slice(0, -places), text.slice(-places)];
}

function formatMagnitude(magnitude, options, power = 0) {
  const { style, currency, maximumSignificantDigits: significant } = options;
  const { minimumFractionDigits: least, maximumFractionDigits: most } = options;
  const decimal = toDecimal(magnitude);
  decimal.point += (style === "percent" ? 2 : 0) - 3 * power;

  const isCompact = options.notation === "compact";
  const cents = currency && !isCompact ? currency.digits : 0;
  const plainMost = style === "percent" ? 0 : currency && !isCompact ? cents : 3;
  const usualMost = isCompact && least === undefined ? Math.max(2 - decimal.point, 0) : plainMost;
  const minimum = significant ? 0 : (least ?? Math.min(cents, most ?? cents));
  const places = significant ? significant - decimal.point : (most ?? Math.max(usualMost, minimum));
  if (!significant && places < minimum) throw new RangeError("maximumFractionDigits value is out of range.");

  let [whole, fraction] = rounded(decimal, places);
  if (isCompact && whole.length > 3 && power < 4) return formatMagnitude(magnitude, options, power + 1);
  whole = whole.padStart(options.minimumIntegerDigits ?? 1, "0");
  if (options.useGrouping ?? (!isCompact || whole.length > 4)) whole = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  fraction = fraction.replace(/0+$/, "").padEnd(minimum, "0");
  return whole + (fraction && `.${fraction}`) + COMPACT_SUFFIXES[power];
}

function formatCommon(boxed, options) {
  const { style, signDisplay = "auto" } = options;
  const currency = style === "currency" ? load("intl/currencies").currencyOf(options.currency) : undefined;
  const value = typeof boxed === "bigint" ? boxed : Number(boxed);
  const isNegative = value < 0 || Object.is(value, -0);
  const magnitude = isNegative ? -value : value;
  const text = Number.isNaN(value) ? "NaN" : magnitude === Infinity ? "∞" : formatMagnitude(magnitude, { ...options, currency });

  const hidesSign = signDisplay === "never" || (signDisplay === "exceptZero" && !/[1-9∞]/.test(text));
  const sign = hidesSign ? "" : isNegative ? "-" : signDisplay === "auto" ? "" : "+";
  const unit = currency ? currency.sign + (/[A-Z.]$/.test(currency.sign) && /^\d/.test(text) ? "\u00a0" : "") : "";
  return sign + unit + text + (style === "percent" ? "%" : "");
}

function isCommon(locales, options) {
  const isKnown = ([name, value]) => value === undefined || COMMON_OPTIONS[name] === true || COMMON_OPTIONS[name]?.includes(value);
  return resolveLocale(locales) === "en-US" && Object.entries(options).every(isKnown);
}

const fullFormats = new Map();
let FullFormat;

function fullFormat(locales, options) {
  FullFormat ??= load("intl/formatjs").localizedClass("NumberFormat");
  return fullFormats.getOrInsertComputed(`${locales} ${JSON.stringify(options)}`, () => new FullFormat(locales, options));
}

export function formatNumber(value, locales, options = {}) {
  // A string holds an exact decimal, which may have more digits than a number can.
  return typeof value !== "string" && isCommon(locales, options) ? formatCommon(value, options) : fullFormat(locales, options).format(value);
}

// This is a function and not a class, because programs call it with and without `new`.
export function NumberFormat(locales, given) {
  const options = { ...given };
  const format = { __proto__: NumberFormat.prototype, format: (value) => formatNumber(value, locales, options) };
  for (const name of ["formatToParts", "formatRange", "formatRangeToParts", "resolvedOptions"]) {
    format[name] = (...args) => fullFormat(locales, options)[name](...args);
  }
  return format;
}
NumberFormat.supportedLocalesOf = supportedLocalesOf;

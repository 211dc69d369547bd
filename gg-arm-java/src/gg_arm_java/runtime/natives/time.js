// The default zone, and a quick way to parse dates and times whose fields have fixed widths, as a log's do.
// Any other text is left to the JDK, and so is a value that is out of range, for which it has the message.

import { $, original } from "../linker.js";
import { caught } from "../throwing.js";

const FORMATTER = "java.time.format.DateTimeFormatter";
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** For each run of pattern letters that is handled here: its field, and the text that it takes. */
const LETTERS = {
  __proto__: null,
  yyyy: ["year", "[1-9]\\d\\d\\d"],
  uuuu: ["year", "[1-9]\\d\\d\\d"],
  MM: ["month", "\\d\\d"],
  MMM: ["month", MONTHS.join("|")],
  dd: ["day", "\\d\\d"],
  HH: ["hour", "[01]\\d|2[0-3]"],
  mm: ["minute", "[0-5]\\d"],
  ss: ["second", "[0-5]\\d"],
  SSS: ["fraction", "\\d{3}"],
  SSSSSS: ["fraction", "\\d{6}"],
  Z: ["offset", "[+-]\\d{4}"],
  XXX: ["offset", "Z|[+-]\\d\\d:\\d\\d"],
};
const DAYS_IN_EVERY_MONTH = 28;

/**
 * Returns a pattern's `regexp`, and for each of its fields the number of the group. It is null for any other
 * pattern.
 */
function layoutOf(pattern) {
  const layout = {};
  let source = "";
  for (const [piece, letter] of pattern.matchAll(/'T'|([a-zA-Z])\1*|[^]/g)) {
    if (piece === "'T'" || "-/:., ".includes(piece)) {
      source += piece.replaceAll("'", "").replace(".", "\\.");
      continue;
    }
    const [field, text] = (letter && LETTERS[piece]) ?? [];
    if (!field || field in layout || (source.endsWith(")") && field !== "offset")) return null;
    layout[field] = Object.keys(layout).length + 1;
    source += `(${text})`;
  }
  const hasTime = ["hour", "minute", "second", "fraction"].map((field) => +(field in layout)).join("");
  if (!layout.year || !layout.month || !layout.day || !/^(0000|11(00|10|11))$/.test(hasTime)) return null;
  return { ...layout, regexp: RegExp(`^${source}$`) };
}

const ISO_DATE = { regexp: /^([1-9]\d\d\d)-(\d\d)-(\d\d)$/, year: 1, month: 2, day: 3 };
const ISO_LOCAL = {
  ...ISO_DATE,
  regexp: /^([1-9]\d\d\d)-(\d\d)-(\d\d)T([01]\d|2[0-3]):([0-5]\d):([0-5]\d)(?:\.(\d{1,9}))?$/,
  hour: 4,
  minute: 5,
  second: 6,
  fraction: 7,
};
const ISO_OFFSET = {
  ...ISO_LOCAL,
  regexp: RegExp(`${ISO_LOCAL.regexp.source.slice(0, -1)}(${LETTERS.XXX[1]})$`),
  offset: 8,
};

const monthOf = (text) => (text.length === 3 ? MONTHS.indexOf(text) + 1 : text | 0);
const nanosecondsOf = (text) => (text === undefined ? 0 : text.padEnd(9, "0") | 0);
const offsetOf = (found, at) => $["java.time.ZoneOffset::of(String)"](found[at.offset]);

function date(found, at) {
  // The JDK refuses an offset that is out of range, even where it has no use for it.
  if (at.offset) offsetOf(found, at);
  return $["java.time.LocalDate::of(int,int,int)"](found[at.year] | 0, monthOf(found[at.month]), found[at.day] | 0);
}

function dateTime(found, at) {
  const time = $["java.time.LocalTime::of(int,int,int,int)"](
    found[at.hour] | 0,
    found[at.minute] | 0,
    found[at.second] | 0,
    nanosecondsOf(found[at.fraction]),
  );
  return date(found, at)["atTime(java.time.LocalTime)"](time);
}

function instant(found, at) {
  const month = found[at.month] | 0;
  const day = found[at.day] | 0;
  // Date.UTC checks no range.
  if (month < 1 || month > 12 || day < 1 || day > DAYS_IN_EVERY_MONTH) date(found, at);
  const local = Date.UTC(+found[at.year], month - 1, day, +found[at.hour], +found[at.minute], +found[at.second]) / 1000;
  const seconds = found[at.offset] === "Z" ? local : local - offsetOf(found, at)["getTotalSeconds()"]();
  return $["java.time.Instant::create(long,int)"](BigInt(seconds), nanosecondsOf(found[at.fraction]));
}

function parse(text, layout, build) {
  const found = typeof text === "string" ? layout.regexp.exec(text) : null;
  try {
    return found === null ? undefined : build(found, layout);
  } catch (thrown) {
    if (!caught(thrown)["?java.time.DateTimeException"]) throw thrown;
  }
}

/**
 * Returns a class's two `parse` methods. A formatter's pattern must have the fields that the class's ISO form
 * ends with.
 */
function parsers(name, iso, build, others = {}) {
  const className = `java.time.${name}`;
  const jdk = original(className, "parse(CharSequence)");
  const jdkWithFormatter = original(className, `parse(CharSequence,${FORMATTER})`);
  const isEnough = (layout) => layout && (layout.hour || !iso.hour) && (layout.offset || !iso.offset);
  return {
    [className]: {
      ...others,
      "parse(CharSequence)": (text) => parse(text, iso, build) ?? jdk(undefined, text),
      [`parse(CharSequence,${FORMATTER})`]: (text, formatter) =>
        (isEnough(formatter?.layout) && parse(text, formatter.layout, build)) ||
        jdkWithFormatter(undefined, text, formatter),
    },
  };
}

const layouts = new Map();

/** A formatter made from another, with a zone or a locale of its own, has no layout. */
function ofPattern(key) {
  const jdk = original(FORMATTER, key);
  return {
    [key](pattern, locale) {
      const formatter = jdk(undefined, pattern, locale);
      const hasOtherMonths = pattern.includes("MMM") && !/^en(_US)?$/.test(formatter.locale_r["toString()"]());
      if (!layouts.has(pattern)) layouts.set(pattern, layoutOf(pattern));
      formatter.layout = hasOtherMonths ? null : layouts.get(pattern);
      return formatter;
    },
  };
}

const OF_EPOCH_SECOND = "ofEpochSecond(long,int,java.time.ZoneOffset)";
const jdkOfEpochSecond = original("java.time.LocalDateTime", OF_EPOCH_SECOND);

/** Puts an instant into a zone with the engine's calendar, since the JDK's arithmetic is on longs. */
function ofEpochSecond(seconds, nanoseconds, offset) {
  const local = new Date(offset === null ? NaN : (Number(seconds) + offset.totalSeconds_n) * 1000);
  const year = local.getUTCFullYear();
  if (Number.isNaN(year) || nanoseconds >>> 0 >= 1e9) return jdkOfEpochSecond(undefined, seconds, nanoseconds, offset);
  const day = $["java.time.LocalDate::create(int,int,int)"](year, local.getUTCMonth() + 1, local.getUTCDate());
  const time = $["java.time.LocalTime::create(int,int,int,int)"](
    local.getUTCHours(),
    local.getUTCMinutes(),
    local.getUTCSeconds(),
    nanoseconds,
  );
  return day["atTime(java.time.LocalTime)"](time);
}

export default {
  "java.time.ZoneId": { "systemDefault()": () => $["java.time.ZoneOffset::UTC_r"] },
  [FORMATTER]: { ...ofPattern("ofPattern(String)"), ...ofPattern("ofPattern(String,java.util.Locale)") },
  ...parsers("Instant", ISO_OFFSET, instant),
  ...parsers("LocalDate", ISO_DATE, date),
  ...parsers("LocalDateTime", ISO_LOCAL, dateTime, { [OF_EPOCH_SECOND]: ofEpochSecond }),
  ...parsers("OffsetDateTime", ISO_OFFSET, (found, at) =>
    dateTime(found, at)["atOffset(java.time.ZoneOffset)"](offsetOf(found, at)),
  ),
  ...parsers("ZonedDateTime", ISO_OFFSET, (found, at) =>
    dateTime(found, at)["atZone(java.time.ZoneId)"](offsetOf(found, at)),
  ),
};

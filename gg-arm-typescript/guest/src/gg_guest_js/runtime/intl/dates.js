// Intl.DateTimeFormat, which fills in the patterns that libraries/build/dates.js recorded.

import { recorded, reportedLocale, resolveLocale, supportedLocalesOf, unsupported } from "gg:intl/locales";
import { zoneNamed } from "gg:intl/zones";

const DATE_FIELDS = ["weekday", "year", "month", "day"];
const TIME_FIELDS = ["hour", "minute", "second", "fractionalSecondDigits"];
const USUAL_DATE = { year: "numeric", month: "numeric", day: "numeric" };
const USUAL_TIME = { hour: "numeric", minute: "numeric", second: "numeric" };
// Each of these is the only value that its option may have.
const FIXED = { calendar: "gregory", numberingSystem: "latn", era: undefined, dayPeriod: undefined };
const MAX_CACHED_FORMATS = 1000;

const readFile = (locale, name) => JSON.parse(recorded(`${locale}/dates/${name}`) ?? "{}");

function lookUp(locale, options, wanted) {
  const names = wanted.filter((name) => options[name] !== undefined).sort();
  return readFile(locale, names.join("-"))[names.map((name) => options[name])];
}

function hourCycleOf(locale, { hour, timeStyle, hour12, hourCycle }) {
  if (!hour && !timeStyle) return undefined;
  if (hour12 === undefined && hourCycle) return hourCycle;
  return readFile(locale, "cycles")[hour12 === undefined ? undefined : Boolean(hour12)];
}

function findPattern(locale, given) {
  for (const [name, only] of Object.entries(FIXED)) {
    if ((given[name] ?? only) !== only) unsupported(`the option ${name}: ${given[name]}`);
  }
  const options = { ...given, hourCycle: hourCycleOf(locale, given), time: true };
  const timeOptions = [...TIME_FIELDS, "hourCycle", "timeZoneName"];
  const whole = lookUp(locale, options, [...DATE_FIELDS, ...timeOptions, "dateStyle", "timeStyle"]);
  if (whole) return whole;

  const canJoin = (options.year || options.month || options.day) && !options.dateStyle && !options.timeStyle;
  const date = canJoin && lookUp(locale, options, [...DATE_FIELDS, "time"]);
  const time = date && lookUp(locale, options, timeOptions);
  if (!time) unsupported(`this choice of date and time options: ${JSON.stringify(given)}`);
  const parts = date.parts.flatMap((part) => (part[0] === "time" ? time.parts : [part]));
  return { parts: joinLiterals(parts), resolved: { ...time.resolved, ...date.resolved } };
}

function joinLiterals(parts) {
  return parts.reduce((joined, [type, form]) => {
    if (type === "literal" && joined.at(-1)?.[0] === type) joined.at(-1)[1] += form;
    else joined.push([type, form]);
    return joined;
  }, []);
}

const HOURS = { h11: (hour) => hour % 12, h12: (hour) => hour % 12 || 12, h23: (hour) => hour, h24: (hour) => hour || 24 };

/** Returns a function that writes one part, given the local time as a UTC date, and the true time. */
function writerOf([type, form], locale, zone, hourCycle) {
  const number = (read) => (local) => (form === 2 ? String(read(local) % 100).padStart(2, "0") : String(read(local)));
  switch (type) {
    case "literal": return () => form;
    case "weekday": return (local) => form[local.getUTCDay()];
    case "year": return number((local) => (local.getUTCFullYear() > 0 ? local.getUTCFullYear() : 1 - local.getUTCFullYear()));
    case "month": return Array.isArray(form) ? (local) => form[local.getUTCMonth()] : number((local) => local.getUTCMonth() + 1);
    case "day": return number((local) => local.getUTCDate());
    case "dayPeriod": return (local) => form[local.getUTCHours() < 12 ? 0 : 1];
    case "hour": return number((local) => HOURS[hourCycle](local.getUTCHours()));
    case "minute": return number((local) => local.getUTCMinutes());
    case "second": return number((local) => local.getUTCSeconds());
    case "fractionalSecond": return (local) => String(local.getUTCMilliseconds()).padStart(3, "0").slice(0, form);
    case "timeZoneName": return (_, time) => zone.nameAt(time, locale, form);
  }
}

function makeFormat(locales, options) {
  const locale = resolveLocale(locales);
  const zone = zoneNamed(options.timeZone);
  const { parts, resolved } = findPattern(locale, options);
  const writers = parts.map((part) => writerOf(part, locale, zone, resolved.hourCycle));
  function texts(date = Date.now()) {
    const time = Math.trunc(Number(date));
    if (!(Math.abs(time) <= 8.64e15)) throw new RangeError("Invalid time value");
    const local = new Date(time + zone.offsetAt(time) * 1000);
    return writers.map((write) => write(local, time));
  }
  return {
    // Node writes a plain space for ICU's narrow one, except in the parts.
    format: (date) => texts(date).join("").replaceAll("\u202f", " "),
    formatToParts: (date) => texts(date).map((value, index) => ({ type: parts[index][0], value })),
    resolvedOptions: () => ({ locale: reportedLocale(locales), calendar: "gregory", numberingSystem: "latn", timeZone: zone.name, ...resolved }),
  };
}

/** Makes a source of formats that adds the fields in `usual` when none of `enough` is asked for. */
function formatsWith(usual, enough) {
  // A program often repeats the same options for each of its rows.
  const cache = new Map();
  return (locales, options = {}) => {
    const key = `${locales} ${JSON.stringify(options)}`;
    if (!cache.has(key)) {
      if (cache.size >= MAX_CACHED_FORMATS) cache.clear();
      const isEnough = [...enough, "dateStyle", "timeStyle"].some((name) => options[name] !== undefined);
      cache.set(key, makeFormat(locales, isEnough ? options : { ...options, ...usual }));
    }
    return cache.get(key);
  };
}

function dateMethod(usual, enough, refusedStyle) {
  const formatFor = formatsWith(usual, enough);
  return (date, locales, options) => {
    if (Number.isNaN(date.getTime())) return "Invalid Date";
    if (options?.[refusedStyle]) throw new TypeError(`Invalid option : ${refusedStyle}`);
    return formatFor(locales, options).format(date);
  };
}

export const formatDate = dateMethod(USUAL_DATE, DATE_FIELDS, "timeStyle");
export const formatTime = dateMethod(USUAL_TIME, TIME_FIELDS, "dateStyle");
export const formatDateAndTime = dateMethod({ ...USUAL_DATE, ...USUAL_TIME }, [...DATE_FIELDS, ...TIME_FIELDS]);

const formatFor = formatsWith(USUAL_DATE, [...DATE_FIELDS, ...TIME_FIELDS]);

// This is a function and not a class, because programs call it with and without `new`.
export function DateTimeFormat(locales, options) {
  return { __proto__: DateTimeFormat.prototype, ...formatFor(locales, options) };
}
DateTimeFormat.supportedLocalesOf = supportedLocalesOf;
DateTimeFormat.prototype.formatRange = () => unsupported("formatRange. Format each date by itself.");
DateTimeFormat.prototype.formatRangeToParts = DateTimeFormat.prototype.formatRange;

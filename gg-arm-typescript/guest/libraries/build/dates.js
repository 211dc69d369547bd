// Records how Node's ICU writes a date, for each choice of fields. A formatter written in JavaScript
// is too slow in the guest to call on each line of a log, and filling in a recorded pattern is not.
//
// A file is named for a set of options, and maps their values to `{ parts, resolved }`. A part is its
// type and then a literal text, a list of names or a width. With the option `time`, a part of that
// type stands for a pattern of the time.

const DIGITS = [undefined, "numeric", "2-digit"];
const NAMES = [undefined, "long", "short", "narrow"];
const STYLES = [undefined, "full", "long", "medium", "short"];
const CYCLES = ["h11", "h12", "h23", "h24"];
export const ZONE_STYLES = ["short", "long", "shortOffset", "longOffset"];
const TIME_PARTS = ["hour", "minute", "second", "dayPeriod"];

/** Returns every way to extend each of `choices` with one value of each option. */
function combine(choices, options) {
  const extend = (all, [name, values]) => all.flatMap((each) => values.map((value) => (value ? { ...each, [name]: value } : each)));
  return Object.entries(options).reduce(extend, choices);
}

const DATES = combine([{}], { weekday: NAMES, year: DIGITS, month: [...DIGITS, ...NAMES.slice(1)], day: DIGITS }).slice(1);
const HOURS = [{}, ...combine([{}], { hour: DIGITS.slice(1), hourCycle: CYCLES })];
const CLOCKS = combine(HOURS, { minute: DIGITS, second: DIGITS }).slice(1);
const FRACTIONS = combine(CLOCKS.filter((clock) => clock.second), { fractionalSecondDigits: [1, 2, 3] });
const CHOICES = [
  ...DATES,
  ...combine([...CLOCKS, ...FRACTIONS], { timeZoneName: [undefined, ...ZONE_STYLES] }),
  ...combine(CLOCKS, { weekday: NAMES.slice(1) }),
  ...combine([{}, ...combine([{}], { timeStyle: STYLES.slice(1), hourCycle: CYCLES })], { dateStyle: STYLES }).slice(1),
];

// This is a Sunday, and each of its fields has one digit.
const SAMPLE = Date.UTC(2023, 0, 1, 1, 1, 1);
const NAMED = {
  month: Array.from({ length: 12 }, (_, month) => Date.UTC(2023, month)),
  weekday: Array.from({ length: 7 }, (_, day) => SAMPLE + day * 86_400_000),
  dayPeriod: [SAMPLE, SAMPLE + 12 * 3_600_000],
};

function pattern(locale, options) {
  const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
  const parts = format.formatToParts(SAMPLE).map(({ type, value }) => {
    if (type === "literal") return [type, value];
    if (type === "timeZoneName") return [type, options.timeZoneName ?? (options.timeStyle === "full" ? "long" : "short")];
    if (/^\d+$/.test(value)) return [type, value.length];
    return [type, NAMED[type].map((time) => format.formatToParts(time).find((part) => part.type === type).value)];
  });
  const { locale: _, calendar, numberingSystem, timeZone, ...resolved } = format.resolvedOptions();
  return { parts, resolved };
}

function patternAroundTime(locale, date) {
  const { parts, resolved } = pattern(locale, { ...date, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const isTime = ([type]) => TIME_PARTS.includes(type);
  const { hour, minute, hourCycle, hour12, ...ofDate } = resolved;
  return { parts: [...parts.slice(0, parts.findIndex(isTime)), ["time"], ...parts.slice(parts.findLastIndex(isTime) + 1)], resolved: ofDate };
}

/** Returns the contents of a locale's files, by name. */
export function dateFiles(locale) {
  const cycle = (hour12) => new Intl.DateTimeFormat(locale, { hour: "numeric", hour12 }).resolvedOptions().hourCycle;
  const files = { cycles: { undefined: cycle(), true: cycle(true), false: cycle(false) } };
  function add(options, found) {
    const names = Object.keys(options).sort();
    (files[names.join("-")] ??= {})[names.map((name) => options[name])] = found;
  }
  for (const options of CHOICES) add(options, pattern(locale, options));
  for (const date of DATES) add({ ...date, time: true }, patternAroundTime(locale, date));
  return Object.entries(files);
}

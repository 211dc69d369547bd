// Records each time zone's offsets, from the IANA database in moment-timezone, and its names, from ICU.

import moment from "moment-timezone";

import { ZONE_STYLES } from "./dates.js";

const SAMPLE_YEAR = 2025;
const seasons = (year) => [Date.UTC(year, 0, 15), Date.UTC(year, 6, 15)];

function namer(locale, timeZone, timeZoneName) {
  const format = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName });
  return (time) => format.formatToParts(time).find((part) => part.type === "timeZoneName").value;
}

function resolvedName(name) {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

function describe(name, locales) {
  const zone = moment.tz.zone(name);
  const secondsEast = (minutesWest) => Math.round(-60 * minutesWest);
  const longName = namer("en-US", name, "long");
  const current = seasons(SAMPLE_YEAR).map(longName);
  let firstYear = SAMPLE_YEAR;
  while (firstYear > 1971 && seasons(firstYear - 1).every((time) => current.includes(longName(time)))) firstYear--;

  const namesIn = (locale) => Object.fromEntries(ZONE_STYLES.map((style) => [style, seasons(SAMPLE_YEAR).map(namer(locale, name, style))]));
  return {
    // Each offset, in seconds, holds until the time with the same index, and the last for ever.
    offsets: zone.offsets.map(secondsEast),
    untils: zone.untils.slice(0, -1).map((time) => time / 1000),
    // The names hold from this time on, for these two offsets.
    namedSince: name === "UTC" ? -8.64e15 : Date.UTC(firstYear, 0, 15),
    namedOffsets: seasons(SAMPLE_YEAR).map((time) => secondsEast(zone.utcOffset(time))),
    names: Object.fromEntries(locales.map((locale) => [locale, namesIn(locale)])),
  };
}

/** Yields the name and contents of each zone's file, and of "index", which resolves a name in lower case. */
export function* zoneFiles(locales) {
  const names = moment.tz.names().map((name) => [name.toLowerCase(), resolvedName(name)]);
  const index = Object.fromEntries(names.filter(([, resolved]) => resolved));
  yield ["index", index];
  for (const name of new Set(Object.values(index))) yield [name, describe(name, locales)];
}

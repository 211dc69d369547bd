// Time zones, from the files that libraries/build/zones.js wrote.

import { recorded, unsupported } from "gg:intl/locales";

// The recorded changes end in 2499. The calendar repeats after 400 years, and so do the rules.
const CYCLE_SECS = 146_097 * 86_400;
const LAST_SECS = Date.UTC(2499) / 1000;

class Zone {
  #data;
  #index = 0;

  constructor(name, data) {
    this.name = name;
    this.#data = data;
  }

  /** Returns how many seconds the zone is ahead of UTC at a time. */
  offsetAt(time) {
    const { offsets, untils } = this.#data;
    let seconds = time / 1000;
    if (seconds > LAST_SECS) seconds -= Math.ceil((seconds - LAST_SECS) / CYCLE_SECS) * CYCLE_SECS;
    // Most programs ask about times that are close together, so the search starts at the last answer.
    while (seconds >= untils[this.#index]) this.#index++;
    while (seconds < untils[this.#index - 1]) this.#index--;
    return offsets[this.#index];
  }

  nameAt(time, locale, style) {
    const { names, namedSince, namedOffsets } = this.#data;
    const name = time >= namedSince && names[locale][style][namedOffsets.indexOf(this.offsetAt(time))];
    return name || unsupported(`timeZoneName for ${this.name} at ${new Date(time).toISOString()}`);
  }
}

const zones = new Map();
let index;

function read(given) {
  const [, sign, hours, minutes = "00"] = /^([+-])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(given) ?? [];
  if (sign) {
    const offset = Number(sign + (hours * 3600 + minutes * 60));
    return new Zone(`${offset < 0 ? "-" : "+"}${hours}:${minutes}`, { offsets: [offset], untils: [] });
  }
  const name = given === "UTC" ? given : (index ??= JSON.parse(recorded("zones/index")))[given.toLowerCase()];
  if (typeof name !== "string") throw new RangeError(`Invalid time zone specified: ${given}`);
  return new Zone(name, JSON.parse(recorded(`zones/${name}`)));
}

export const zoneNamed = (name = "UTC") => zones.getOrInsertComputed(String(name), read);

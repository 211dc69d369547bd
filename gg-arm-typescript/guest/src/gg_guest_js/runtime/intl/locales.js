// The locales that the build recorded. Whatever else is asked for throws, since a different answer
// from another runtime's would go unnoticed.

import { resource } from "gg:native";

/** Returns the text of a file that the build wrote for Intl. */
export const recorded = (name) => resource(`gg:libraries/intl/${name}`);

let known;

function find(tag) {
  if (/^(en|en-US|default)$/i.test(tag)) return "en-US";
  known ??= JSON.parse(recorded("locales"));
  const wanted = tag.toLowerCase();
  return known.find((locale) => locale.toLowerCase() === wanted || locale.slice(0, 2) === wanted);
}

/** Returns the first of the locales, as the program wrote it. */
export const requestedLocale = (locales) => String([locales].flat()[0] ?? "en-US");

export function resolveLocale(locales) {
  const tag = requestedLocale(locales);
  const locale = find(tag);
  if (!locale) throw new RangeError(`This runtime has no data for the locale ${tag}. It has ${known.join(", ")}.`);
  return locale;
}

/** Returns the name that `resolvedOptions` gives, which has a region only if the program wrote one. */
export const reportedLocale = (locales) => resolveLocale(locales).slice(0, requestedLocale(locales).length);

export const supportedLocalesOf = (locales = []) => [locales].flat().map(String).filter(find);

export function unsupported(what) {
  throw new RangeError(`This runtime does not support ${what}`);
}

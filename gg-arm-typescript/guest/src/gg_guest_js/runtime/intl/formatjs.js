// The members of Intl that FormatJS supplies.

import { loadLibrary } from "gg:boot";
import { recorded, resolveLocale, supportedLocalesOf } from "gg:intl/locales";

export function member(name) {
  const exports = loadLibrary(`intl/${name}`);
  return exports[name] ?? exports.default;
}

/** Returns a class that loads a locale's data when it is first asked for that locale. */
export function localizedClass(name) {
  const Class = member(name);
  const loaded = new Set();
  function localeWithData(locales) {
    const locale = resolveLocale(locales);
    // The data is a script that adds itself to its class.
    if (!loaded.has(locale)) new Function("Intl", recorded(`${locale}/${name}`) ?? "")({ [name]: Class });
    loaded.add(locale);
    return locale;
  }
  return new Proxy(Class, {
    construct: (_, [locales, options]) => new Class(localeWithData(locales), options),
    get: (_, key) => (key === "supportedLocalesOf" ? supportedLocalesOf : Class[key]),
  });
}

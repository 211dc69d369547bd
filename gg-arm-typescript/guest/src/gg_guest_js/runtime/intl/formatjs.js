// The members of Intl that FormatJS supplies.

import { loadLibrary } from "gg:boot";
import { recorded, reportedLocale, resolveLocale, supportedLocalesOf } from "gg:intl/locales";

const NEEDS = {
  getCanonicalLocales: [],
  Locale: ["getCanonicalLocales"],
  NumberFormat: ["Locale", "PluralRules"],
  RelativeTimeFormat: ["NumberFormat"],
  DurationFormat: ["NumberFormat", "ListFormat"],
};
const needsOf = (name) => NEEDS[name] ?? ["Locale"];

// A package finds those that it needs in the Intl that it saw while it loaded.
const loaded = {};

export function member(name) {
  if (!loaded[name]) {
    needsOf(name).forEach(member);
    const programsIntl = globalThis.Intl;
    globalThis.Intl = loaded;
    try {
      const exports = loadLibrary(`intl/${name}`);
      loaded[name] = exports[name] ?? exports.default;
    } finally {
      globalThis.Intl = programsIntl;
    }
  }
  return loaded[name];
}

const withData = new Set();

function addData(name, locale) {
  if (withData.has(`${locale}/${name}`)) return;
  for (const needed of needsOf(name)) addData(needed, locale);
  // The data is a script that adds itself to its class.
  const __addLocaleData = (data) => loaded[name].__addLocaleData({ ...data, locale });
  new Function("Intl", recorded(`${resolveLocale(locale)}/${name}`) ?? "")({ [name]: { __addLocaleData } });
  withData.add(`${locale}/${name}`);
}

/** Returns a class that loads a locale's data when it is first asked for that locale. */
export function localizedClass(name) {
  return new Proxy(member(name), {
    construct(Class, [locales, options]) {
      const locale = reportedLocale(locales);
      addData(name, locale);
      return new Class(locale, options);
    },
    get: (Class, key) => (key === "supportedLocalesOf" ? supportedLocalesOf : Class[key]),
  });
}

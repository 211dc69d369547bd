// The global Intl. Each member is loaded when it is first used.

import { defineLazily, load } from "gg:boot";
import { recorded } from "gg:intl/locales";

export const Intl = {
  supportedValuesOf(key) {
    const values = recorded(`values/${key}`);
    if (!values) throw new RangeError(`Invalid key : ${key}`);
    return JSON.parse(values);
  },
};

const LOCALIZED = ["DisplayNames", "DurationFormat", "ListFormat", "PluralRules", "RelativeTimeFormat", "Segmenter"];
defineLazily(Intl, LOCALIZED, (name) => load("intl/formatjs").localizedClass(name));
defineLazily(Intl, ["Locale", "getCanonicalLocales"], (name) => load("intl/formatjs").member(name));
defineLazily(Intl, ["Collator"], () => load("intl/collation").Collator);
defineLazily(Intl, ["DateTimeFormat"], () => load("intl/dates").DateTimeFormat);
defineLazily(Intl, ["NumberFormat"], () => load("intl/numbers").NumberFormat);

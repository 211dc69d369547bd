// Compares text in Unicode's default order, as English uses it: letters first, then accents, then
// case. Scripts other than Latin are ordered by code point.

import { requestedLocale, unsupported } from "gg:intl/locales";

const SYMBOLS = "\t\n\v\f\r _-–—,;:!?.'‘’\"“”()[]{}@*/\\&#%`^©+<=>|~$£¥€0123456789";
const ACCENTS = "\u0301\u0300\u0306\u0302\u030c\u030a\u0308\u030b\u0303\u0307\u0338\u0327\u0328\u0304";
const EXPANSIONS = { ß: "s\u036fs", æ: "a\u036fe", œ: "o\u036fe", ø: "o\u0338", ł: "l\u0338", đ: "d\u0338" };
const DEFAULT_ORDER = /^(en|de|fr|it|nl|pt)(-[A-Z]{2})?$/i;
const LEVELS = { base: [0], accent: [0, 1], case: [0, 2], variant: [0, 1, 2] };
const MAX_CACHED_KEYS = 100_000;

const weight = (rank) => String.fromCharCode(rank + 1);

/** Gives three strings that compare as the text does at each level. */
function sortKey(text, numeric) {
  if (/^[a-z]*$/.test(text)) return [text, "\x01".repeat(text.length), "\x01".repeat(text.length)];
  const key = ["", "", ""];
  for (const unit of text.normalize("NFD").match(numeric ? /\d+|./gsu : /./gsu)) {
    const lower = unit.toLowerCase();
    if (numeric && /\d/.test(unit)) {
      const digits = unit.replace(/^0+/, "");
      key[0] += weight(SYMBOLS.indexOf("0")) + weight(digits.length) + digits;
      continue;
    }
    for (const character of EXPANSIONS[lower] ?? lower) {
      const symbol = SYMBOLS.indexOf(character);
      if (character > "z" && /\p{M}/u.test(character)) {
        key[1] += ACCENTS.includes(character) ? weight(ACCENTS.indexOf(character) + 1) : character;
      } else if (symbol >= 0 || character >= " ") {
        const isOtherSymbol = character > "z" && !/[\p{L}\p{N}]/u.test(character);
        key[0] += symbol >= 0 ? weight(symbol) : isOtherSymbol ? weight(SYMBOLS.indexOf("~")) + character : character;
        key[1] += weight(0);
        key[2] += weight(lower === unit ? 0 : 1);
      }
    }
  }
  return key;
}

// A sort compares each text many times.
const caches = [new Map(), new Map()];

function cachedKey(text, numeric) {
  const cache = caches[numeric ? 1 : 0];
  let key = cache.get(text);
  if (!key) {
    if (cache.size >= MAX_CACHED_KEYS) cache.clear();
    cache.set(text, (key = sortKey(text, numeric)));
  }
  return key;
}

export function compareText(left, right, locales, options) {
  if (locales !== undefined && !DEFAULT_ORDER.test(requestedLocale(locales))) unsupported(`sorting for the locale ${locales}`);
  if (options?.ignorePunctuation || options?.collation) unsupported("the options ignorePunctuation and collation");
  const a = cachedKey(String(left), options?.numeric);
  const b = cachedKey(String(right), options?.numeric);
  for (const level of LEVELS[options?.sensitivity ?? "variant"]) {
    if (a[level] === b[level]) continue;
    const reversed = level === 2 && options?.caseFirst === "upper";
    return a[level] < b[level] !== reversed ? -1 : 1;
  }
  return 0;
}

// This is a function and not a class, because programs call it with and without `new`.
export function Collator(locales, options = {}) {
  const { usage = "sort", sensitivity = "variant", numeric = false, caseFirst = "false" } = options;
  const resolved = { usage, sensitivity, ignorePunctuation: false, collation: "default", numeric, caseFirst };
  return {
    __proto__: Collator.prototype,
    compare: (left, right) => compareText(left, right, locales, options),
    resolvedOptions: () => ({ locale: requestedLocale(locales), ...resolved }),
  };
}
Collator.supportedLocalesOf = (locales = []) => [locales].flat().map(String).filter((tag) => DEFAULT_ORDER.test(tag));

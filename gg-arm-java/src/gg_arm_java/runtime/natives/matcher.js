// java.util.regex.Matcher searches with the engine's matcher wherever that gives the JDK's answer.
// The places of the groups cost the engine as much as the match does, so they are worked out on demand.

import { newArray } from "../intrinsics.js";
import { original } from "../linker.js";
import { define, nativesIn, typeNamed } from "../types.js";

const MATCHER = "java.util.regex.Matcher";
const PATTERN = "java.util.regex.Pattern";
const MAX_PATTERNS_KEPT = 200;
const FIND = { name: "find", flags: "gu", ending: "" };
/** These kinds of search are indexed by Matcher's own constants, NOANCHOR and ENDANCHOR. */
const ANCHORED = [
  { name: "prefix", flags: "yu", ending: "", anchor: 0 },
  { name: "whole", flags: "yu", ending: "$", anchor: 1 },
];
// Java takes a combining mark for part of a word, and can look around from inside a surrogate pair.
const SEEN_DIFFERENTLY = /[\p{Mn}\p{Cs}\u{10000}-\u{10ffff}]/u;

const { translate } = nativesIn("regex_syntax");
const jdk = {
  search: original(MATCHER, "search(int)"),
  match: original(MATCHER, "match(int,int)"),
  group: original(MATCHER, "group(int)"),
  compile: original(PATTERN, "compile(String,int)"),
};
const { prototype } = typeNamed(MATCHER);
const DEFAULTS = {
  first_n: -1,
  oldLast_n: -1,
  anchoringBounds_n: 1,
  /** The engine's latest match, and the kind and start of that search. The kind is null after one by the JDK. */
  found: null,
  kind: null,
  startedAt: 0,
  /** The JDK's array of the groups' places, once something has asked for it. */
  places: null,
  checkedText: null,
  isSeenAlike: false,
};
for (const key in DEFAULTS) define(prototype, key, DEFAULTS[key]);
define(typeNamed(PATTERN).prototype, "translation", undefined);
Object.defineProperty(prototype, "groups_r", {
  get() {
    return (this.places ??= placesOf(this));
  },
  set(places) {
    this.places = places;
  },
});

function placesOf({ parentPattern_r: pattern, found, kind }) {
  const places = new Int32Array(pattern.capturingGroupCount_n * 2).fill(-1);
  if (found) {
    const { translation } = pattern;
    const regexp = (translation[`${kind.name} places`] ??= RegExp(`(?:${translation.source})${kind.ending}`, "dyu"));
    regexp.lastIndex = found.index;
    regexp.exec(found.input).indices.forEach((place, group) => place && places.set(place, 2 * group));
  }
  return places;
}

function translationOf(pattern) {
  if (pattern.translation === undefined) pattern.translation = translate(pattern.pattern_r, pattern.flags_n);
  return pattern.translation;
}

function isSeenAlike(matcher, text) {
  if (matcher.checkedText !== text) {
    matcher.checkedText = text;
    matcher.isSeenAlike = !SEEN_DIFFERENTLY.test(text);
  }
  return matcher.isSeenAlike;
}

function runInJdk(matcher, from, kind) {
  const pattern = matcher.parentPattern_r;
  matcher.found = matcher.kind = null;
  matcher.locals_r ??= new Int32Array(pattern.localCount_n).fill(-1);
  matcher.localsPos_r ??= newArray("java.util.regex.IntHashSet[]", pattern.localTCNCount_n);
  return kind === FIND ? jdk.search(matcher, from) : jdk.match(matcher, from, kind.anchor);
}

function run(matcher, from, kind) {
  const text = matcher.text_r;
  const translation = matcher.parentPattern_r.translation ?? translationOf(matcher.parentPattern_r);
  if (
    translation === null ||
    typeof text !== "string" ||
    matcher.from_n !== 0 ||
    matcher.to_n !== text.length ||
    (from > 0 && text.codePointAt(from - 1) > 0xffff) ||
    (translation.looksAround && !isSeenAlike(matcher, text))
  )
    return runInJdk(matcher, from, kind);

  const regexp = (translation[kind.name] ??= RegExp(`(?:${translation.source})${kind.ending}`, kind.flags));
  regexp.lastIndex = from;
  const found = (matcher.found = regexp.exec(text));
  matcher.kind = kind;
  if (matcher.places !== null) matcher.places = null;
  if (from !== matcher.startedAt) matcher.startedAt = from;
  matcher.first_n = found === null ? -1 : found.index;
  if (found !== null) matcher.last_n = regexp.lastIndex;
  matcher.modCount_n++;
  return found === null ? 0 : 1;
}

/** Only the JDK's matcher notices whether it met the end of the text, so it repeats the latest search. */
const repeatedInJdk = (field) =>
  function () {
    if (this.kind === null) return this[field];
    const copy = Object.assign(Object.create(prototype), this, { places: null });
    runInJdk(copy, this.startedAt, this.kind);
    return copy[field];
  };

const patterns = new Map();

/** String.matches and its like compile their pattern at every call. */
function compile(text, flags) {
  if (text === null) return jdk.compile(undefined, text, flags);
  const key = `${flags} ${text}`;
  if (patterns.size === MAX_PATTERNS_KEPT) patterns.clear();
  if (!patterns.has(key)) patterns.set(key, jdk.compile(undefined, text, flags));
  const kept = patterns.get(key);
  translationOf(kept);
  return Object.assign(Object.create(Object.getPrototypeOf(kept)), kept);
}

export default {
  [PATTERN]: { "compile(String)": (text) => compile(text, 0), "compile(String,int)": compile },
  [MATCHER]: {
    [`<init>(${PATTERN},CharSequence)`](pattern, text) {
      this.parentPattern_r = pattern;
      this.text_r = text;
      this.to_n = typeof text === "string" ? text.length : text["length()"]();
      return this;
    },
    "reset()"() {
      this.first_n = this.oldLast_n = -1;
      this.last_n = this.lastAppendPosition_n = this.from_n = 0;
      this.found = this.places = this.locals_r = null;
      this.to_n = this.text_r["length()"]();
      this.modCount_n++;
      return this;
    },
    "search(int)"(from) {
      return run(this, from, FIND);
    },
    "match(int,int)"(from, anchor) {
      return run(this, from, ANCHORED[anchor]);
    },
    "group(int)"(group) {
      const { found } = this;
      if (found === null || this.places !== null || group >>> 0 >= found.length) return jdk.group(this, group);
      return found[group] ?? null;
    },
    "group(String)"(name) {
      return this["group(int)"](this["getMatchedGroupIndex(String)"](name));
    },
    "hitEnd()": repeatedInJdk("hitEnd_n"),
    "requireEnd()": repeatedInJdk("requireEnd_n"),
  },
};

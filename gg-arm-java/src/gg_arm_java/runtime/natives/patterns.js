// String.split, replaceAll and matches, straight on the engine's matcher, without compiling a Pattern.
// Each function returns undefined to leave the call to the JDK.

import { nativesIn, typeNamed } from "../types.js";

const MAX_PATTERNS_KEPT = 200;
const STRINGS = typeNamed("java.lang.String[]").prototype;
const LITERAL = /^(?:[^$()*+.?[\\^{|\ud800-\udfff]+|\\[!-/:-@[-`{-~])$/;
// These are in so many programs that they are spared the cost of loading the translator.
const COMMON = new Map([
  ["\\s+", { source: "[ \\t-\\r]+" }],
  ["\\W+", { source: "\\W+" }],
]);
const compiled = new Map();

function build(pattern) {
  const literal = LITERAL.test(pattern.slice()) ? pattern.replace("\\", "") : undefined;
  const translation =
    literal === undefined ? (COMMON.get(pattern) ?? nativesIn("regex_syntax").translate(pattern, 0)) : undefined;
  if (!translation || translation.looksAround) return { literal };
  const { source, canBeEmpty } = translation;
  return { whole: RegExp(`(?:${source})$`, "yu"), every: canBeEmpty ? undefined : RegExp(source, "gu") };
}

function compile(pattern) {
  if (compiled.size === MAX_PATTERNS_KEPT) compiled.clear();
  return compiled.set(pattern, build(pattern)).get(pattern);
}

function splitAt(regexp, text, limit) {
  const parts = [];
  let from = (regexp.lastIndex = 0);
  for (let found; parts.length + 1 !== limit && (found = regexp.exec(text)); from = regexp.lastIndex)
    parts.push(text.slice(from, found.index));
  parts.push(text.slice(from));
  return parts;
}

export function split(text, pattern, limit) {
  const { literal, every } = compiled.get(pattern) ?? compile(pattern);
  if (literal === undefined && every === undefined) return undefined;
  const parts = every ? splitAt(every, text, limit) : text.split(literal);
  let count = parts.length;
  if (limit > 0 && count > limit) parts.push(parts.splice(limit - 1).join(literal));
  if (limit === 0 && count > 1) while (parts[--count] === "") parts.pop();
  return Object.setPrototypeOf(parts, STRINGS);
}

export function replaceAll(text, pattern, replacement) {
  if (replacement === null || replacement.includes("$") || replacement.includes("\\")) return undefined;
  const { literal, every } = compiled.get(pattern) ?? compile(pattern);
  const sought = literal ?? every;
  return sought && text.replaceAll(sought, replacement);
}

export function matches(text, pattern) {
  const { whole } = compiled.get(pattern) ?? compile(pattern);
  if (!whole) return undefined;
  whole.lastIndex = 0;
  return +whole.test(text);
}

// Rewrites a java.util.regex pattern for the engine's matcher, which is many times faster than the JDK's
// in an interpreter. It gives up on whatever the two could match differently, and on any error.

const CASE_INSENSITIVE = 2;
const MULTILINE = 8;
const LITERAL = 16;
const DOTALL = 32;
const INLINE_FLAGS = { i: CASE_INSENSITIVE, m: MULTILINE, s: DOTALL };

const BREAKS = String.raw`\n\r\x85\u2028\u2029`;
const NOT_INSIDE_CRLF = String.raw`(?!(?<=\r)\n)`;
const LINE_START = `(?!$)(?:^|(?<=[${BREAKS}])${NOT_INSIDE_CRLF})`;
const LINE_END = `(?:$|(?=[${BREAKS}])${NOT_INSIDE_CRLF})`;
const LAST_LINE_END = `(?:$|(?=(?:\\r\\n|[${BREAKS}])$)${NOT_INSIDE_CRLF})`;
const ANCHORS = { A: "^", z: "$", Z: LAST_LINE_END, b: "\\b", B: "\\B" };
const CONTROLS = { t: 9, n: 10, f: 12, r: 13, a: 7, e: 27 };
/** What Java's named sets hold, as the inside of a class. */
const SETS = {
  __proto__: null,
  d: "\\d",
  D: "\\D",
  w: "\\w",
  W: "\\W",
  s: " \\t-\\r",
  S: String.raw`\0-\x08\x0e-\x1f!-\u{10ffff}`,
  h: String.raw` \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`,
  "p{Alpha}": "a-zA-Z",
  "p{Alnum}": "a-zA-Z0-9",
  "p{Digit}": "0-9",
  "p{XDigit}": "0-9a-fA-F",
  "p{Punct}": "!-\\/:-@\\[-`\\{-~",
  "p{Space}": " \\t-\\r",
};
const CATEGORY = /^[pP]\{[LMNPSZ][a-z]?\}$/;
const UNSUPPORTED = Symbol();

const character = (code) => `\\u{${code.toString(16)}}`;
const quoted = (text) => text.replace(/[^a-zA-Z\x80-\uffff]/g, (sign) => `\\x{${sign.charCodeAt(0).toString(16)}}`);

/** Each method returns a node: its `source`, whether it `canBeEmpty`, and how many `captures` it holds. */
class Parser {
  at = 0;
  names = new Set();
  /** Whether the pattern tests characters that it does not consume. */
  looksAround = false;

  constructor(pattern, flags) {
    this.pattern = pattern;
    this.flags = flags;
    for (const letter of this.take(/\(\?([ims]+)\)/y)?.[1] ?? "") this.flags |= INLINE_FLAGS[letter];
  }

  take(token) {
    token.lastIndex = this.at;
    const found = token.exec(this.pattern);
    if (found) this.at = token.lastIndex;
    return found;
  }

  alternatives() {
    const branches = [];
    do branches.push(this.sequence());
    while (this.take(/\|/y));
    return {
      source: branches.map((branch) => branch.source).join("|"),
      canBeEmpty: branches.some((branch) => branch.canBeEmpty),
      captures: branches.reduce((sum, branch) => sum + branch.captures, 0),
    };
  }

  sequence() {
    const whole = { source: "", canBeEmpty: true, captures: 0 };
    while (!"|)".includes(this.pattern[this.at] ?? ")")) {
      const { source, canBeEmpty, captures = 0 } = this.quantified(this.atom());
      whole.source += source;
      whole.canBeEmpty &&= canBeEmpty;
      whole.captures += captures;
    }
    return whole;
  }

  quantified(atom) {
    const [, quantifier, isLazy] = this.take(/([*+?]|\{\d{1,4}(?:,\d{0,4})?\})(\??)/y) ?? [];
    if (!quantifier) return atom;
    if (atom.isLineBreak) throw UNSUPPORTED;
    // The engine refuses an empty round, and forgets the captures of earlier rounds. Java does neither.
    if (quantifier === "?" && atom.canBeEmpty)
      return { ...atom, source: isLazy ? `(?:|${atom.source})` : `(?:${atom.source}|)` };
    if (quantifier !== "?" && (atom.canBeEmpty || atom.innerCaptures)) throw UNSUPPORTED;
    return { ...atom, source: atom.source + quantifier + isLazy, canBeEmpty: /^([*?]|\{0+\b)/.test(quantifier) };
  }

  atom() {
    let found;
    if ((found = this.take(/\((?!\?)|\(\?(?::|<?[=!]|<([a-zA-Z][a-zA-Z\d]*)>)/y))) return this.group(...found);
    if ((found = this.take(/\[\^?/y))) return { source: `${found[0]}${this.classItems()}]`, canBeEmpty: false };
    if ((found = this.take(/[$^]|\\([AzZbB])(?!\{)/y))) return { source: this.anchor(...found), canBeEmpty: true };
    if (this.take(/\./y)) return { source: this.flags & DOTALL ? "[^]" : `[^${BREAKS}]`, canBeEmpty: false };
    if (this.take(/\\R/y)) return { source: `(?:\\r\\n|[\\v\\f${BREAKS}])`, canBeEmpty: false, isLineBreak: true };
    if (this.take(/[(*+?{]/y)) throw UNSUPPORTED;
    const item = this.item();
    if (typeof item === "string") return { source: `[${item}]`, canBeEmpty: false };
    return {
      source: this.flags & CASE_INSENSITIVE ? `[${this.range(item, item)}]` : character(item),
      canBeEmpty: false,
    };
  }

  anchor(text, letter) {
    this.looksAround ||= letter === "b" || letter === "B";
    if (letter) return ANCHORS[letter];
    if (this.flags & MULTILINE) return text === "^" ? LINE_START : LINE_END;
    return text === "^" ? "^" : LAST_LINE_END;
  }

  group(opening, name) {
    const start = this.at;
    const { source, canBeEmpty, captures } = this.alternatives();
    if (!this.take(/\)/y) || this.names.has(name)) throw UNSUPPORTED;
    if (name) this.names.add(name);
    if (/[=!]$/.test(opening)) {
      // Java keeps a look-around's captures when it backtracks, and looks behind only for a bounded length.
      if (captures || (opening[2] === "<" && /[(*+{]|\\R/.test(this.pattern.slice(start, this.at)))) throw UNSUPPORTED;
      this.looksAround = true;
      return { source: `${opening}${source})`, canBeEmpty: true };
    }
    const isCapture = opening !== "(?:";
    const text = `${isCapture ? "(" : opening}${source})`;
    return { source: text, canBeEmpty, captures: captures + isCapture, innerCaptures: captures };
  }

  classItems() {
    let items = "";
    do {
      if (this.take(/[[\]]|&&/y)) throw UNSUPPORTED;
      const first = this.item();
      if (typeof first === "string") items += first;
      else items += this.range(first, this.take(/-(?![[\]])/y) ? this.item() : first);
    } while (!this.take(/\]/y));
    return items;
  }

  /** Returns the inside of a class for a range of characters. Java ignores the case of ASCII letters only. */
  range(first, last) {
    if (typeof last === "string" || first > last) throw UNSUPPORTED;
    const ranges = [[first, last]];
    if (this.flags & CASE_INSENSITIVE) {
      ranges.push([Math.max(first, 65) + 32, Math.min(last, 90) + 32]);
      ranges.push([Math.max(first, 97) - 32, Math.min(last, 122) - 32]);
    }
    return ranges.map(([from, to]) => (from <= to ? `${character(from)}-${character(to)}` : "")).join("");
  }

  /** Returns one character as its code point, or a named set as the inside of a class. */
  item() {
    const [text, hex, name] =
      this.take(/\\(x\{\p{AHex}{1,5}\}|x\p{AHex}{2}|u\p{AHex}{4})|\\([pP]\{\w+\}|[a-zA-Z\d])|\\?[^\\]|\\\\/uy) ?? [];
    if (name in SETS) return SETS[name];
    if (CATEGORY.test(name) && !(this.flags & CASE_INSENSITIVE)) return `\\${name}`;
    let code = text?.codePointAt(text[0] === "\\" ? 1 : 0);
    if (hex) code = parseInt(hex.replace(/[xu{}]/g, ""), 16);
    if (name) code = CONTROLS[name];
    if (code === undefined || (code >= 0xd800 && code <= 0xdfff)) throw UNSUPPORTED;
    return code;
  }
}

/** Returns `{ source, canBeEmpty, looksAround }` for a RegExp with the flag `u`, or null. */
export function translate(pattern, flags) {
  if (flags & ~(CASE_INSENSITIVE | MULTILINE | LITERAL | DOTALL)) return null;
  const unquoted =
    flags & LITERAL
      ? quoted(pattern)
      : pattern.replace(/\\Q([^]*?)(?:\\E|$)|\\[^]/g, (escape, text) => (text === undefined ? escape : quoted(text)));
  try {
    const parser = new Parser(unquoted, flags);
    const { source, canBeEmpty } = parser.alternatives();
    if (parser.at < unquoted.length) return null;
    RegExp(source, "u");
    return { source, canBeEmpty, looksAround: parser.looksAround };
  } catch (error) {
    if (error === UNSUPPORTED || error instanceof SyntaxError) return null;
    throw error;
  }
}

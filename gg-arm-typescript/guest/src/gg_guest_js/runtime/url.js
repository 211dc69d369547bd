// URL. The library takes 0.3 ms to parse one, which is too slow for a log with one on each line.
// So a web address that is already in its normal form is only split, until it is changed.

import { loadLibrary } from "gg:boot";

const PARTS = ["href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search", "hash"];
// No label is Punycode, the last is not a number, and no segment of the path starts with a dot.
const NORMAL_FORM =
  /^(https?:)\/\/(?!.*xn--)((?:[a-z\d-]+\.)*[a-z][a-z\d-]*)((?:\/(?!\.|%2[eE])[\w.~%+,:=@-]*)+)(\?[\w.~%+,:=@&/-]+)?$/;

function split(href) {
  const [matched, protocol, host, pathname, search = ""] = NORMAL_FORM.exec(href) ?? [];
  if (!matched) return undefined;
  const origin = `${protocol}//${host}`;
  return { href, origin, protocol, username: "", password: "", host, hostname: host, port: "", pathname, search, hash: "" };
}

function splitAgainst(input, base) {
  if (base === undefined) return split(input);
  const origin = /^\/(?!\/)/.test(input) && (split(base) ?? split(`${base}/`))?.origin;
  return origin ? split(origin + input) : undefined;
}

const parse = (input, base) => splitAgainst(input, base) ?? loadLibrary("url").URL.parse(input, base);
const baseText = (base) => (base === undefined ? base : String(base));

export class URL {
  #parts;

  constructor(input, base) {
    this.#parts = parse(String(input), baseText(base));
    if (!this.#parts) throw Object.assign(new TypeError("Invalid URL"), { code: "ERR_INVALID_URL", input: String(input) });
  }

  static canParse(input, base) {
    return parse(String(input), baseText(base)) !== null;
  }

  static parse(input, base) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  #parsed() {
    return this.#parts.searchParams ? this.#parts : (this.#parts = new (loadLibrary("url").URL)(this.href));
  }

  get searchParams() {
    return this.#parsed().searchParams;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  [Symbol.for("nodejs.util.inspect.custom")](depth, options, inspect) {
    return `URL ${inspect(Object.fromEntries(PARTS.map((name) => [name, this[name]])), options)}`;
  }

  static {
    for (const name of PARTS) {
      Object.defineProperty(URL.prototype, name, {
        get() {
          return this.#parts[name];
        },
        set(value) {
          this.#parsed()[name] = value;
        },
        configurable: true,
      });
    }
  }
}

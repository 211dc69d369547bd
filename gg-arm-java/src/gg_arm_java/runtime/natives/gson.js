// What Gson needs of a JVM, and a quick way to its tree for text that is strict JSON.
// An object of that tree builds its map only when something wants more than a member by name.

import { $, allocate, create, customise, original } from "../linker.js";
import { define, typeNamed } from "../types.js";

const GSON = "com.google.gson";
const ALLOCATOR = `${GSON}.internal.UnsafeAllocator`;
const OBJECT = `${GSON}.JsonObject`;
/** Text that nests deeper than this is left to Gson, which refuses it with its own message. */
const MAX_DEPTH = 200;
const TOO_HARD = Symbol();
const parseInGson = original(`${GSON}.JsonParser`, "parseString(String)");

const getInGson = original(OBJECT, "get(String)");
const hasInGson = original(OBJECT, "has(String)");
const { prototype } = typeNamed(OBJECT);
const { prototype: primitivePrototype } = typeNamed(`${GSON}.JsonPrimitive`);
const { prototype: numberPrototype } = typeNamed(`${GSON}.internal.LazilyParsedNumber`);

define(prototype, "parsed", null);
Object.defineProperty(prototype, "members_r", {
  get() {
    const { parsed } = this;
    this.parsed = null;
    this[`${OBJECT}::<init>()`]();
    for (const key in parsed) this.members_r["put(Object,Object)"](key, elementAt(parsed, key));
    return this.members_r;
  },
  set(members) {
    define(this, "members_r", members);
  },
});

/** Keeps each number as it was written, as Gson does. The engine would put a key that is a number first. */
function revive(key, value, context) {
  if (key < ":" && key >= "0" && !Array.isArray(this)) throw TOO_HARD;
  if (typeof value !== "number") return value;
  // The engine loses the text of a number whose key is repeated.
  if (context.source === undefined) throw TOO_HARD;
  const number = Object.create(numberPrototype);
  number.value_r = context.source;
  return primitive(number);
}

function primitive(value) {
  const element = Object.create(primitivePrototype);
  element.value_r = value;
  return element;
}

const elementAt = (parsed, key) => (parsed[key] = elementOf(parsed[key]));

function elementOf(json) {
  if (typeof json === "string") return primitive(json);
  if (json === null) return $[`${GSON}.JsonNull::INSTANCE_r`];
  if (typeof json === "boolean") return primitive($["java.lang.Boolean::valueOf(boolean)"](+json));
  if (Array.isArray(json)) {
    const array = create(`${GSON}.JsonArray`);
    for (const item of json) array["add(com.google.gson.JsonElement)"](elementOf(item));
    return array;
  }
  if (Object.getPrototypeOf(json) !== Object.prototype) return json;
  const object = Object.create(prototype);
  object.parsed = json;
  return object;
}

const depthOf = (json) =>
  Array.isArray(json) || (json !== null && Object.getPrototypeOf(json) === Object.prototype)
    ? 1 + Object.values(json).reduce((most, each) => Math.max(most, depthOf(each)), 0)
    : 0;

function parseString(text) {
  try {
    const json = JSON.parse(text.slice(), revive);
    if (text.length < 2 * MAX_DEPTH || depthOf(json) < MAX_DEPTH) return elementOf(json);
  } catch (error) {
    if (error !== TOO_HARD && !(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  return parseInGson(undefined, text);
}

export default {
  [`${GSON}.JsonParser`]: { "parseString(String)": parseString },
  [OBJECT]: {
    "get(String)"(key) {
      const { parsed } = this;
      if (parsed === null || key === null) return getInGson(this, key);
      return Object.hasOwn(parsed, key) ? elementAt(parsed, key) : null;
    },
    "has(String)"(key) {
      return this.parsed === null || key === null ? hasInGson(this, key) : +Object.hasOwn(this.parsed, key);
    },
  },
  [ALLOCATOR]: {
    "create()": () =>
      customise(ALLOCATOR, {
        "newInstance(Class)"(mirror) {
          $[`${ALLOCATOR}::assertInstantiable(Class)`](mirror);
          return allocate(mirror.reflects.name);
        },
      }),
  },
};

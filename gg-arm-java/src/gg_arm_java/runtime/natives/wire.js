// Implements gg.internal.Wire, which converts between Java's values and the JSON that crosses the membrane.

import { send } from "gg:host";
import { callTimes } from "../call_times.js";
import { arrayOf } from "../intrinsics.js";
import { $, create } from "../linker.js";
import { failure } from "../throwing.js";

function* each(iterable) {
  for (const items = iterable["iterator()"](); items["hasNext()"]();) yield items["next()"]();
}

const object = (entries) => `{${entries.map(([key, value]) => `${JSON.stringify(key)}:${encode(value)}`).join()}}`;

function encode(value) {
  if (value === null || typeof value === "string") return JSON.stringify(value);
  if (value.$type.name === "gg.internal.Wire$Fields") {
    const pairs = value.pairs_r;
    return object(Array.from({ length: pairs.length / 2 }, (_, i) => [pairs[2 * i], pairs[2 * i + 1]]));
  }
  // A number that JSON cannot hold is sent as Java writes it, for the host to refuse by name.
  if (value["?java.lang.Number"] || value["?java.lang.Boolean"]) return value["toString()"]();
  if (value["?java.util.Optional"]) return encode(value.value_r);
  if (value["?java.lang.CharSequence"] || value["?java.lang.Character"]) return encode(value["toString()"]());
  if (value["?java.util.Collection"]) return `[${Array.from(each(value), encode).join()}]`;
  if (value.$type.component) {
    return `[${Array.from({ length: value.length }, (_, i) => encode($["java.lang.reflect.Array::get(Object,int)"](value, i))).join()}]`;
  }
  if (value["?java.util.Map"]) {
    const text = $["java.lang.String::valueOf(Object)"];
    return object(
      Array.from(each(value["entrySet()"]()), (entry) => [text(entry["getKey()"]()), entry["getValue()"]()]),
    );
  }
  const wanted = "a Map, a Collection, a String, a Number, a Boolean or null";
  throw failure("java.lang.IllegalArgumentException", `a JSON value must be ${wanted}, not a ${value.$type.name}`);
}

const list = (items) =>
  create(
    "java.util.ArrayList",
    "java.util.Collection",
    $["java.util.Arrays::asList(Object[])"](arrayOf("java.lang.Object[]", items)),
  );

function map(json, convert) {
  const result = create("java.util.LinkedHashMap");
  for (const [key, value] of Object.entries(json)) result["put(Object,Object)"](key, convert(value));
  return result;
}

function decode(json) {
  if (json === null || typeof json === "string") return json;
  if (typeof json === "boolean") return $["java.lang.Boolean::valueOf(boolean)"](+json);
  if (typeof json !== "number") return Array.isArray(json) ? list(json.map(decode)) : map(json, decode);
  const isWhole = Number.isInteger(json) && Math.abs(json) <= 2 ** 53;
  return isWhole ? $["java.lang.Long::valueOf(long)"](BigInt(json)) : $["java.lang.Double::valueOf(double)"](json);
}

function call(operation, values) {
  const json = encode(values);
  const started = callTimes.note && performance.now();
  const { ok, error } = send(operation, json);
  callTimes.note?.(performance.now() - started);
  if (!error) return ok ?? null;
  throw create("gg.ApiError", "String,String,String,String", error.operation, error.code, error.message, error.text);
}

export default {
  // This serves the SDK of another language, which converts plain maps and lists itself.
  "gg.internal.Membrane": { "call(String,java.util.Map)": (operation, values) => decode(call(operation, values)) },
  "gg.internal.Wire": {
    "call(String,gg.internal.Wire$Fields)": call,
    "field(Object,String)": (json, name) => (Object.hasOwn(json, name) ? json[name] : null),
    "asBoolean(Object)": Number,
    "asLong(Object)": BigInt,
    "asDouble(Object)": Number,
    "asString(Object)": String,
    "asJson(Object)": decode,
    "asList(Object,java.util.function.Function)": (json, item) =>
      list(json.map((value) => item["apply(Object)"](value))),
    "asMap(Object,java.util.function.Function)": (json, item) => map(json, (value) => item["apply(Object)"](value)),
  },
};

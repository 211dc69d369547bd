// What emitted code calls by name, for the bytecodes that JavaScript has no operator for.

import { sameString } from "gg:host";
import { newString } from "./text.js";
import { caught, failure } from "./throwing.js";
import { isInJdk, TYPED_ARRAYS, typeNamed } from "./types.js";

/** The engine copies an array much faster than it fills one. */
const NULLS = new Array(64).fill(null);

/** Makes a JavaScript array into a Java one of the named type, such as `int[]`. */
export function arrayOf(name, items) {
  return TYPED_ARRAYS[name] ? new TYPED_ARRAYS[name](items) : Object.setPrototypeOf(items, typeNamed(name).prototype);
}

export function newArray(name, length) {
  if (length < 0) throw failure("java.lang.NegativeArraySizeException", `${length}`);
  if (name in TYPED_ARRAYS) return new TYPED_ARRAYS[name](length);
  return arrayOf(name, length <= NULLS.length ? NULLS.slice(0, length) : new Array(length).fill(null));
}

export function newGrid(name, [length, ...inner]) {
  const array = newArray(name, length);
  if (inner.length) for (let i = 0; i < length; i++) array[i] = newGrid(name.slice(0, -2), inner);
  return array;
}

export function outOfBounds(array, index) {
  throw failure("java.lang.ArrayIndexOutOfBoundsException", `Index ${index} out of bounds for length ${array.length}`);
}

function badCast(value, target) {
  const types = [value.$type, typeNamed(target)];
  const [from, to] = types.map(binaryName);
  const [fromHome, toHome] = types.map((type) =>
    isInJdk(type.name) || type.name in TYPED_ARRAYS
      ? "module java.base of loader 'bootstrap'"
      : "unnamed module of loader 'app'",
  );
  const homes =
    fromHome === toHome ? `${from} and ${to} are in ${toHome}` : `${from} is in ${fromHome}; ${to} is in ${toHome}`;
  throw failure("java.lang.ClassCastException", `class ${from} cannot be cast to class ${to} (${homes})`);
}

/** Returns what Class.getName gives. */
export function binaryName(type) {
  const { component } = type;
  if (!component) return type.name;
  if (component.component) return `[${binaryName(component)}`;
  if (!component.isPrimitive) return `[L${component.name};`;
  return `[${{ boolean: "Z", long: "J" }[component.name] ?? component.name[0].toUpperCase()}`;
}

export const toLong = (value) =>
  value !== value
    ? 0n
    : value >= 2 ** 63
      ? 2n ** 63n - 1n
      : value <= -(2 ** 63)
        ? -(2n ** 63n)
        : BigInt(Math.trunc(value));

export const INTRINSICS = {
  $new: Object.create,
  $multiply: Math.imul,
  $float: Math.fround,
  $wrap: BigInt.asIntN,
  $toInt: (value) => (value >= 0x7fffffff ? 0x7fffffff : value <= -0x80000000 ? -0x80000000 : value | 0),
  $toLong: toLong,
  $compare: (a, b, unordered) => (a < b ? -1 : a > b ? 1 : a === b ? 0 : unordered),
  $array: newArray,
  $arrayOf: arrayOf,
  $grid: newGrid,
  $outOfBounds: outOfBounds,
  $store(array, index, value) {
    const test = array.$type.itemTest;
    if (value !== null && !value[test] && index >>> 0 < array.length)
      throw failure("java.lang.ArrayStoreException", binaryName(value.$type));
    array[index] = value;
  },
  $sameString: sameString,
  $newString: newString,
  $badCast: badCast,
  $caught: caught,
  $lambda({ prototype, key }, body) {
    const lambda = Object.create(prototype);
    lambda[key] = body;
    return lambda;
  },
  $byZero() {
    throw failure("java.lang.ArithmeticException", "/ by zero");
  },
  $nullThrown: () => failure("java.lang.NullPointerException", "Cannot throw exception because the value is null"),
};

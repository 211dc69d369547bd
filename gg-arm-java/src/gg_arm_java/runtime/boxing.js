// Converts between a value of any Java type and the object that reflection holds it as.

import { $ } from "./linker.js";
import { typeNamed } from "./types.js";

const WRAPPERS = { int: "Integer", char: "Character" };

export function box(value, typeName) {
  if (typeName === "void") return null;
  if (!typeNamed(typeName).isPrimitive) return value;
  const wrapper = WRAPPERS[typeName] ?? typeName[0].toUpperCase() + typeName.slice(1);
  return $[`java.lang.${wrapper}::valueOf(${typeName})`](value);
}

export const unbox = (value, typeName) => (typeNamed(typeName).isPrimitive ? value[`${typeName}Value()`]() : value);

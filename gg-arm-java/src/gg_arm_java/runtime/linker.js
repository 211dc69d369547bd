// Links Java code as it runs. Emitted code reads a member by its key; the first read of each key
// misses, falls through to a proxy here, and leaves the member in place for every later read.
//
//   on an object   size_n   size()   java.util.HashMap::resize()   ?java.util.Map
//   on `$`         java.lang.System::out_r   java.lang.Math::abs(int)   +Class   #Class   >lambda   'literal

import { resource } from "gg:host";
import { INTRINSICS, outOfBounds } from "./intrinsics.js";
import { identifierOf, isIdentifier, keyOf } from "./keys.js";
import { intern } from "./text.js";
import { caught, failure } from "./throwing.js";
import { define, isInJdk, makeType, mirrorOf, newPrototype, traps, typeNamed } from "./types.js";

const FIELD = /_([njr])\d*$/;
const ZEROS = { n: 0, j: 0n, r: null };
const zeroOf = (key) => ZEROS[FIELD.exec(key)?.[1]];
const isIndex = (key) => typeof key === "string" && key[0] <= "9" && key[0] >= "-";

/** Static members, and whatever else emitted code names without an object. */
export const $ = Object.create(new Proxy({}, { get: linkStatic, set: storeStatic }));

/** Each compiled method. A stack frame is named `m` and its index here. */
export const methods = [];
let evaluate;

/** Returns the JDK's own body for a method, even where a native stands in for it. */
export function translated(type, key) {
  const text = type.header.code?.[key] ?? resource(`${type.name}::${key}`);
  if (!text && (key === "registerNatives()" || key === "initIDs()")) return () => {};
  if (!text) throw failure("java.lang.UnsupportedOperationException", `${type.name}.${key} is not available in gg`);
  // This function is made outside the module's scope, so that emitted code can see nothing but the intrinsics.
  evaluate ??= Function(
    "$",
    ...Object.keys(INTRINSICS),
    '"use strict";return(text)=>eval(text)',
  )($, ...Object.values(INTRINSICS));
  const end = text.indexOf(";");
  const index = methods.push({ type, key, lines: text.slice(0, end) }) - 1;
  return evaluate(`(function m${index}${text.slice(end + 1)})`);
}

/** Returns a function that runs the JDK's body, for a native that handles only the common case. */
export function original(className, key) {
  let body;
  return (self, ...values) => (body ??= translated(typeNamed(className), key)).apply(self, values);
}

function headerOf(type) {
  const header = type.header;
  if (!header) throw failure("java.lang.NoClassDefFoundError", `${type.name} is not available in gg`);
  return header;
}

function declared(type, key, virtualOnly) {
  let found = type.natives[key];
  if (found) return found;
  const { virtual, direct } = headerOf(type);
  const spaced = ` ${key} `;
  if (!virtual.includes(spaced) && (virtualOnly || !direct.includes(spaced))) return undefined;
  found = type.functions.get(key);
  if (!found) type.functions.set(key, (found = translated(type, key)));
  return found;
}

/** Returns the method that `type` declares or inherits under a key, and the type that declares it. */
function lookUp(type, key, virtualOnly) {
  let found = declared(type, key, virtualOnly);
  if (found) return [found, type];
  for (const name of type.header.supertypes) {
    const supertype = typeNamed(name);
    if (supertype.header && (found = declared(supertype, key, virtualOnly))) return [found, supertype];
  }
  throw failure("java.lang.NoSuchMethodError", `${type.name}.${key}`);
}

function split(key) {
  const at = key.indexOf("::");
  return [typeNamed(key.slice(0, at)), key.slice(at + 2)];
}

traps.get = (target, key, receiver) => {
  if (typeof key === "string") {
    const type = receiver.$type;
    const prototype = Object.getPrototypeOf(receiver);
    if (key[0] === "?") return define(prototype, key, type.isSubtypeOf(key.slice(1)));
    if (isIdentifier(key)) return define(prototype, key, receiver[keyOf(key)]);
    if (key.endsWith(")")) {
      const [found] = key.includes("::") ? lookUp(...split(key), false) : lookUp(type, key, true);
      return define(prototype, key, found);
    }
    if (FIELD.test(key)) return define(prototype, key, zeroOf(key));
    if (isIndex(key) && Array.isArray(receiver)) outOfBounds(receiver, key);
  }
  return (Array.isArray(receiver) ? Array.prototype : target)[key];
};

traps.set = (_, key, value, receiver) => {
  if (isIndex(key)) outOfBounds(receiver, key);
  define(Object.getPrototypeOf(receiver), key, zeroOf(key));
  receiver[key] = value;
  return true;
};

export function initialise(type) {
  if (type.initialised) return;
  if (type.initialised === false)
    throw failure("java.lang.NoClassDefFoundError", `Could not initialize class ${type.name}`);
  const [superclass] = headerOf(type).supertypes;
  type.initialised = true;
  try {
    if (superclass && !isLazy(typeNamed(superclass))) initialise(typeNamed(superclass));
    declared(type, "<clinit>()", false)?.();
  } catch (thrown) {
    const error = caught(thrown);
    // Running out of stack is no fault of the class, so its initialiser may try again.
    type.initialised = error["?java.lang.VirtualMachineError"] ? undefined : false;
    throw error["?java.lang.Error"] ? error : create("java.lang.ExceptionInInitializerError", "Throwable", error);
  }
}

// Only its static fields can show when a library class was initialised, so nothing else starts that.
const isLazy = (type) => isInJdk(type.name);

function linkStatic(_, property) {
  const key = isIdentifier(property) ? keyOf(property) : property;
  const link = (value) => define($, property, value);
  if (key[0] === "#") return link(mirrorOf(typeNamed(key.slice(1))));
  if (key[0] === ">") return link(lambdaClass(...key.slice(1).split(" ")));
  if (key[0] === "'") return link(intern(key.slice(1)));
  if (key[0] === "+") {
    const type = typeNamed(key.slice(1));
    if (!isLazy(type)) initialise(type);
    // A string under construction is an ordinary object, until `finish()`.
    return link(type.prototype === String.prototype ? newPrototype(type) : type.prototype);
  }
  const [type, member] = split(key);
  if (!key.endsWith(")")) {
    // A field can change, so it is kept under one spelling only.
    if (property === key) return $[fieldIdentifier(key)];
    if (type.natives[member]) return link(type.natives[member]());
    initialise(type);
    return Object.hasOwn($, property) ? $[property] : link(zeroOf(key));
  }
  const [found, owner] = lookUp(type, member, false);
  if (owner.initialised || isLazy(owner)) return link(found);
  // The arguments are evaluated before the class is initialised.
  return (...values) => {
    initialise(owner);
    return link(found)(...values);
  };
}

const fieldIdentifiers = { __proto__: null };
const fieldIdentifier = (key) => (fieldIdentifiers[key] ??= identifierOf(key));

function storeStatic(_, property, value) {
  const isEmitted = isIdentifier(property);
  initialise(split(isEmitted ? keyOf(property) : property)[0]);
  define($, isEmitted ? property : fieldIdentifier(property), value);
  return true;
}

/** Each lambda holds its own body, under the identifier that is returned here as `key`. */
function lambdaClass(host, interfaces, keys) {
  const { prototype } = makeType(`${host}$$Lambda`, interfaces.split("&"));
  const key = identifierOf(keys.split("&")[0]);
  define(prototype, key, undefined);
  for (const bridge of keys.split("&")) {
    define(prototype, bridge, function (...values) {
      return this[key](...values);
    });
  }
  return { prototype, key };
}

/** Returns an object whose constructor has not run. */
export const allocate = (className) => Object.create($[`+${className}`]);

/** Calls a constructor, whose parameter types are written as in a key. */
export const create = (className, parameters = "", ...values) =>
  allocate(className)[`${className}::<init>(${parameters})`](...values);

/**
 * Returns an object of a class with some of its members replaced. It links its methods apart from the class's
 * others.
 */
export const customise = (className, members) =>
  Object.create(Object.defineProperties(newPrototype(typeNamed(className)), Object.getOwnPropertyDescriptors(members)));

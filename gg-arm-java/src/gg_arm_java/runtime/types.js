// Java's types at run time. Nothing about a class is fetched until something needs it.

import { importNow, resource } from "gg:host";
import { NATIVE_MODULES } from "./natives/index.js";

export const TYPED_ARRAYS = {
  __proto__: null,
  "boolean[]": Uint8Array,
  "byte[]": Int8Array,
  "char[]": Uint16Array,
  "short[]": Int16Array,
  "int[]": Int32Array,
  "long[]": BigInt64Array,
  "float[]": Float32Array,
  "double[]": Float64Array,
};
const OBJECT = "java.lang.Object";
const NO_METHODS = { virtual: "", direct: "", interfaces: [], flags: 0x411 };
const types = new Map();
const nativeModules = {};

export const define = (owner, key, value) => {
  Object.defineProperty(owner, key, { value, writable: true, configurable: true });
  return value;
};

/** The traps behind every Java value. The linker fills them in. */
export const traps = {};
const root = new Proxy({}, traps);
Object.setPrototypeOf(String.prototype, root);
Object.setPrototypeOf(Object.getPrototypeOf(Int8Array.prototype), root);

export const newPrototype = (type) => Object.create(root, { $type: { value: type } });

export const isInJdk = (className) => /^(java|javax|jdk|sun|com\.sun|org\.w3c\.dom|org\.xml\.sax)\./.test(className);

/** Returns one of the modules under natives/, which is loaded when it is first needed. */
export const nativesIn = (module) => (nativeModules[module] ??= importNow(`java/natives/${module}.js`));

class Type {
  #header;
  #details;
  #natives;
  /** The methods that this class declares and that have been compiled, by key. */
  functions = new Map();
  /** Undefined until its static initialiser starts. */
  initialised;
  mirror;

  constructor(name, header) {
    this.name = name;
    this.#header = header;
    /** For an array, the key that tests whether an object may be stored in it. */
    this.itemTest = `?${name.slice(0, -2)}`;
    // No prototype inherits from another: each gathers the members that its own objects have used.
    this.prototype =
      name === "java.lang.String" ? String.prototype : (TYPED_ARRAYS[name]?.prototype ?? Object.create(root));
    define(this.prototype, "$type", this);
  }

  get component() {
    return this.name.endsWith("[]") ? typeNamed(this.name.slice(0, -2)) : null;
  }

  get isPrimitive() {
    return this.name === "void" || `${this.name}[]` in TYPED_ARRAYS;
  }

  /** Returns what the compiler said about the class, or undefined if there is no such class. */
  get header() {
    if (this.#header) return this.#header;
    if (this.isPrimitive) return { ...NO_METHODS, supertypes: [] };
    if (this.component) return { ...NO_METHODS, supertypes: [OBJECT, "java.lang.Cloneable", "java.io.Serializable"] };
    const text = resource(this.name);
    if (text) return (this.#header = JSON.parse(text));
    return this.name in NATIVE_MODULES ? { ...NO_METHODS, supertypes: [OBJECT] } : undefined;
  }

  /** Returns the class's members and signature, which only reflection reads. */
  get details() {
    return (this.#details ??= JSON.parse(resource(`${this.name}::details`) ?? '{"fields":[],"methods":[]}'));
  }

  /** Returns the members that gg writes in JavaScript, in place of the JDK's. */
  get natives() {
    if (this.#natives) return this.#natives;
    const module = NATIVE_MODULES[this.name];
    return (this.#natives = module ? nativesIn(module).default[this.name] : {});
  }

  isSubtypeOf(name) {
    if (name === this.name) return true;
    if (name.endsWith("[]")) return this.component?.isSubtypeOf(name.slice(0, -2)) ?? false;
    return this.header.supertypes.includes(name);
  }
}

export function typeNamed(name) {
  let type = types.get(name);
  if (!type) types.set(name, (type = new Type(name)));
  return type;
}

/** Returns a class that no class file describes, such as a lambda's. */
export function makeType(name, interfaces) {
  const inherited = interfaces.flatMap((each) => typeNamed(each).header.supertypes);
  const supertypes = [...new Set([OBJECT, ...interfaces, ...inherited])];
  return new Type(name, { ...NO_METHODS, supertypes, interfaces, flags: 0x1010 });
}

/** Returns the type's java.lang.Class. */
export function mirrorOf(type) {
  if (!type.mirror) {
    type.mirror = Object.create(typeNamed("java.lang.Class").prototype);
    define(type.mirror, "reflects", type);
  }
  return type.mirror;
}

for (const name of ["java.lang.String", ...Object.keys(TYPED_ARRAYS)]) typeNamed(name);

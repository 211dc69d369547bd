// java.lang.Class: a type's name and place in the hierarchy. Its members are in reflection.js.

import { dataFile } from "../data.js";
import { arrayOf, binaryName } from "../intrinsics.js";
import { $, create, customise, initialise } from "../linker.js";
import { failure } from "../throwing.js";
import { isInJdk, mirrorOf, nativesIn, typeNamed } from "../types.js";

const INTERFACE = 0x200;
const SUPER = 0x20;
const mirrorNamed = (name) => (name ? mirrorOf(typeNamed(name)) : null);
const mirrors = (names) => arrayOf("java.lang.Class[]", names.map(mirrorNamed));
const packages = { __proto__: null };
let module;

function dataStream(path) {
  const bytes = dataFile(path);
  return bytes && create("java.io.ByteArrayInputStream", "byte[]", bytes);
}

function simpleName(type) {
  if (type.component) return `${simpleName(type.component)}[]`;
  // Only a nested class has a dollar in its name, so no other needs its header.
  return (
    (type.name.includes("$") ? type.header.simpleName : undefined) ?? type.name.slice(type.name.lastIndexOf(".") + 1)
  );
}

function canonicalName(type) {
  const { outer, local } = type.header;
  if (type.component) return canonicalName(type.component)?.concat("[]") ?? null;
  if (!outer) return type.name;
  return local ? null : (canonicalName(typeNamed(outer))?.concat(".", simpleName(type)) ?? null);
}

function packageOf(type) {
  if (type.isPrimitive || type.component) return null;
  const name = mirrorOf(type)["getPackageName()"]();
  return (packages[name] ??= customise("java.lang.Package", {
    name_r: name,
    versionInfo_r: $["java.lang.Package$VersionInfo::NULL_VERSION_INFO_r"],
    "isSealed()": () => +isInJdk(type.name),
  }));
}

function forName(name) {
  const type = typeNamed(name);
  if (!type.header || type.isPrimitive) throw failure("java.lang.ClassNotFoundException", name);
  initialise(type);
  return mirrorOf(type);
}

/** Each of these is given the type that the Class stands for, then the method's arguments. */
const queries = {
  "getName()": binaryName,
  "getSimpleName()": simpleName,
  "isInstance(Object)": (type, object) => +(object !== null && object[`?${type.name}`]),
  "isAssignableFrom(Class)": (type, other) => +other.reflects.isSubtypeOf(type.name),
  "isArray()": (type) => +(type.component !== null),
  "isPrimitive()": (type) => +type.isPrimitive,
  "isInterface()": (type) => +((type.header.flags & INTERFACE) !== 0),
  "isRecord()": (type) => +(type.header.supertypes[0] === "java.lang.Record"),
  "isHidden()": (type) => +type.name.endsWith("$$Lambda"),
  "isAnonymousClass()": (type) => +(type.header.simpleName === ""),
  "isLocalClass()": (type) => +(type.header.local === true && type.header.simpleName !== ""),
  "isLocalOrAnonymousClass()": (type) => +(type.header.local === true),
  "getModifiers()": (type) => type.header.flags & ~SUPER,
  "getComponentType()": (type) => mirrorNamed(type.component?.name),
  "componentType()": (type) => mirrorNamed(type.component?.name),
  "getSuperclass()": (type) => (type.header.flags & INTERFACE ? null : mirrorNamed(type.header.supertypes[0])),
  "getInterfaces()": (type) => mirrors([...type.header.interfaces]),
  "getPermittedSubclasses()": (type) => (type.header.permitted ? mirrors(type.header.permitted) : null),
  "getEnclosingClass()": (type) => mirrorNamed(type.header.outer),
  "getDeclaringClass0()": (type) => (type.header.local ? null : mirrorNamed(type.header.outer)),
  "getCanonicalName()": canonicalName,
  "getPackage()": packageOf,
  "getPackageName()": (type) =>
    type.isPrimitive ? "java.lang" : type.name.slice(0, Math.max(type.name.lastIndexOf("."), 0)),
  "desiredAssertionStatus()": () => 0,
  "getEnumConstantsShared()": (type) =>
    type.header.supertypes[0] === "java.lang.Enum" ? (type.constants ??= $[`${type.name}::values()`]()) : null,

  // The rest serve the library, which finds its locale data and tables by name.
  "getClassLoader()": () => null,
  "getClassLoader0()": () => null,
  "getModule()": () =>
    (module ??= customise("java.lang.Module", {
      name_r: "java.base",
      "getResourceAsStream(String)": (name) => dataStream(`/${name}`),
    })),
  "newInstance()": (type) => create(type.name),
  "getEnclosingMethodInfo()": () => null,
  "getResourceAsStream(String)": (type, name) =>
    dataStream(name[0] === "/" ? name : `/${type.name.replace(/[^.]*$/, "").replaceAll(".", "/")}${name}`),
};

const ON_MEMBERS = `getGenericSignature0() getAnnotation(Class) getField(String) getDeclaredField(String)
  getDeclaredFields() getRecordComponents() getConstructor(Class[]) getDeclaredConstructor(Class[])
  getMethod(String,Class[]) getDeclaredMethod(String,Class[])`;
for (const key of ON_MEMBERS.replaceAll("\n ", "").split(" "))
  queries[key] = (...values) => nativesIn("reflection").queries[key](...values);

const natives = {
  "<clinit>()"() {},
  "getPrimitiveClass(String)": mirrorNamed,
  "forName(String)": forName,
  "forName(String,boolean,ClassLoader)": forName,
  "forName(Module,String)": (_, name) => (typeNamed(name).header ? mirrorNamed(name) : null),
};
for (const key in queries) {
  natives[key] = function (first, second) {
    return queries[key](this.reflects, first, second);
  };
}

export default { "java.lang.Class": natives };

// As much reflection on members as Gson and the JDK itself use. A program that names any of it gets a compiler
// error, so nothing here checks a caller's access.

import { box, unbox } from "../boxing.js";
import { arrayOf } from "../intrinsics.js";
import { $, allocate, create } from "../linker.js";
import { caught, failure } from "../throwing.js";
import { define, isInJdk, makeType, mirrorOf, typeNamed } from "../types.js";

const [PUBLIC, STATIC, ABSTRACT] = [0x1, 0x8, 0x400];
const mirrorNamed = (name) => mirrorOf(typeNamed(name));

/** Returns a Field, Method or Constructor. `member` is its entry in the details of the type that declares it. */
const reflected = (kind, type, member, fields) =>
  Object.assign(allocate(`java.lang.reflect.${kind}`), fields, {
    member,
    clazz_r: mirrorOf(type),
    name_r: member.name,
    modifiers_n: member.flags,
    signature_r: member.signature ?? null,
  });

const field = (type, member) => reflected("Field", type, member, { type_r: mirrorNamed(member.type) });

const executable = (type, member) =>
  reflected(member.name === "<init>" ? "Constructor" : "Method", type, member, {
    parameterTypes_r: arrayOf("java.lang.Class[]", member.parameters.map(mirrorNamed)),
    exceptionTypes_r: arrayOf("java.lang.Class[]", []),
    returnType_r: mirrorNamed(member.type),
  });

function findExecutable(owners, name, mirrors, neededFlags = 0) {
  const parameters = Array.from(mirrors ?? [], (mirror) => mirror.reflects.name).join();
  const isWanted = (member) =>
    member.name === name && member.parameters.join() === parameters && (member.flags & neededFlags) === neededFlags;
  for (const type of owners) {
    const member = type.details.methods.find(isWanted);
    if (member) return executable(type, member);
  }
  throw failure("java.lang.NoSuchMethodException", `${owners[0].name}.${name}(${parameters})`);
}

function findField(type, name) {
  const member = type.details.fields.find((each) => each.name === name);
  if (!member) throw failure("java.lang.NoSuchFieldException", name);
  return field(type, member);
}

function component(type, name) {
  const { type_r, signature_r } = findField(type, name);
  const fields = { clazz_r: mirrorOf(type), name_r: name, type_r, signature_r };
  return Object.assign(allocate("java.lang.reflect.RecordComponent"), fields);
}

function annotationValue(value, typeName) {
  if (Array.isArray(value)) return arrayOf(typeName, [...value]);
  if (typeName === "java.lang.Class") return mirrorNamed(value);
  return typeof value === "boolean" ? +value : value;
}

function annotation(annotated, { reflects: type }) {
  const values = annotated.annotations?.[type.name];
  if (!values) return null;
  const { prototype } = makeType(`${type.name}$$Proxy`, [type.name]);
  for (const method of type.details.methods)
    define(prototype, method.key, () => annotationValue(values[method.name] ?? method.default, method.type));
  return Object.create(prototype);
}

function invoke(member, target, key, values) {
  const unboxed = member.parameters.map((typeName, i) => unbox(values[i], typeName));
  try {
    return target[key](...unboxed);
  } catch (thrown) {
    throw create("java.lang.reflect.InvocationTargetException", "Throwable", caught(thrown));
  }
}

const accessible = {
  "getAnnotation(Class)"(mirror) {
    return annotation(this.member, mirror);
  },
  "setAccessible(boolean)"(isAccessible) {
    const owner = this.clazz_r;
    if (isAccessible && isInJdk(owner.reflects.name) && !(this.member.flags & owner.reflects.header.flags & PUBLIC)) {
      const what = `${this["?java.lang.reflect.Field"] ? "field " : ""}${this["toString()"]()}`;
      const reason = `module java.base does not "opens ${owner["getPackageName()"]()}" to unnamed module`;
      throw failure("java.lang.reflect.InaccessibleObjectException", `Unable to make ${what} accessible: ${reason}`);
    }
    this.override_n = isAccessible;
  },
};

/** Class's own methods. Each is given the type that the Class stands for, then the method's arguments. */
export const queries = {
  "getGenericSignature0()": (type) => type.details.signature ?? null,
  "getAnnotation(Class)": (type, mirror) => (isInJdk(type.name) ? null : annotation(type.details, mirror)),
  "getDeclaredField(String)": findField,
  "getField(String)": findField,
  "getDeclaredFields()": (type) =>
    arrayOf(
      "java.lang.reflect.Field[]",
      type.details.fields.map((member) => field(type, member)),
    ),
  "getRecordComponents()": (type) =>
    arrayOf(
      "java.lang.reflect.RecordComponent[]",
      type.details.components.map((name) => component(type, name)),
    ),
  "getDeclaredConstructor(Class[])": (type, parameters) => findExecutable([type], "<init>", parameters),
  "getConstructor(Class[])": (type, parameters) => findExecutable([type], "<init>", parameters, PUBLIC),
  "getDeclaredMethod(String,Class[])": (type, name, parameters) => findExecutable([type], name, parameters),
  "getMethod(String,Class[])": (type, name, parameters) =>
    findExecutable([type, ...type.header.supertypes.map(typeNamed)], name, parameters, PUBLIC),
};

export default {
  "java.lang.reflect.AccessibleObject": { "<clinit>()"() {} },
  "java.lang.reflect.Field": {
    ...accessible,
    "get(Object)"(object) {
      const { key, type, flags } = this.member;
      return box((flags & STATIC ? $ : object)[key], type);
    },
    "set(Object,Object)"(object, value) {
      const { key, type, flags } = this.member;
      (flags & STATIC ? $ : object)[key] = unbox(value, type);
    },
  },
  "java.lang.reflect.Method": {
    ...accessible,
    "invoke(Object,Object[])"(object, values) {
      const { member, clazz_r: owner } = this;
      const [target, key] = member.flags & STATIC ? [$, `${owner.reflects.name}::${member.key}`] : [object, member.key];
      return box(invoke(member, target, key, values), member.type);
    },
  },
  "java.lang.reflect.Constructor": {
    ...accessible,
    "newInstance(Object[])"(values) {
      const { name, header } = this.clazz_r.reflects;
      if (header.flags & ABSTRACT) throw failure("java.lang.InstantiationException", null);
      return invoke(this.member, allocate(name), `${name}::${this.member.key}`, values);
    },
  },
};

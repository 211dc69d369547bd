// Unsafe and VarHandle, on which the JDK builds its atomics and buffers. With one thread, every
// access is a plain one.

import { $, allocate, customise, initialise } from "../linker.js";

const ARRAY_BASE = 16;
const REFERENCE_BYTES = 4;
/** Each of Unsafe's kinds: its parameter type, its field suffix, and its name in a DataView. */
const KINDS = {
  Reference: ["Object", "_r"],
  Boolean: ["boolean", "_n", "Uint8"],
  Byte: ["byte", "_n", "Int8"],
  Char: ["char", "_n", "Uint16"],
  Short: ["short", "_n", "Int16"],
  Int: ["int", "_n", "Int32"],
  Long: ["long", "_j", "BigInt64"],
  Float: ["float", "_n", "Float32"],
  Double: ["double", "_n", "Float64"],
};
const fieldNames = [];
const offsetOf = (name) => BigInt(fieldNames.push(name) - 1);
const viewOf = (array) => (array.view ??= new DataView(array.buffer));
const bytesAt = (array, offset, count) => new Uint8Array(array.buffer, Number(offset) - ARRAY_BASE, Number(count));
const sum = (a, b) => (typeof a === "bigint" ? BigInt.asIntN(64, a + BigInt(b)) : (a + b) | 0);

const unsafe = {
  "fullFence()"() {},
  "objectFieldOffset1(Class,String)": (_, name) => offsetOf(name),
  "objectFieldOffset(java.lang.reflect.Field)": (field) => offsetOf(field.name_r),
  "staticFieldOffset(java.lang.reflect.Field)": (field) => offsetOf(`${field.clazz_r.reflects.name}::${field.name_r}`),
  "staticFieldBase(java.lang.reflect.Field)": () => $,
  "arrayBaseOffset0(Class)": () => ARRAY_BASE,
  "arrayIndexScale0(Class)": (mirror) => mirror.reflects.prototype.BYTES_PER_ELEMENT ?? REFERENCE_BYTES,
  "ensureClassInitialized0(Class)": (mirror) => initialise(mirror.reflects),
  "allocateInstance(Class)": (mirror) => allocate(mirror.reflects.name),
  "copyMemory(Object,long,Object,long,long)": (source, from, target, to, count) =>
    bytesAt(target, to, count).set(bytesAt(source, from, count)),
  "copySwapMemory(Object,long,Object,long,long,long)"(source, from, target, to, count, width) {
    const bytes = bytesAt(source, from, count).slice();
    for (let at = 0; at < bytes.length; at += Number(width)) bytes.subarray(at, at + Number(width)).reverse();
    bytesAt(target, to, count).set(bytes);
  },
  "throwException(Throwable)"(throwable) {
    throw throwable;
  },
};

for (const [kind, [type, suffix, view]] of Object.entries(KINDS)) {
  const keyOf = (object, offset) =>
    Array.isArray(object) ? (Number(offset) - ARRAY_BASE) / REFERENCE_BYTES : fieldNames[offset] + suffix;
  const get = (object, offset) =>
    ArrayBuffer.isView(object)
      ? viewOf(object)[`get${view}`](Number(offset) - ARRAY_BASE, true)
      : object[keyOf(object, offset)];
  const put = (object, offset, value) => {
    if (ArrayBuffer.isView(object)) viewOf(object)[`set${view}`](Number(offset) - ARRAY_BASE, value, true);
    else object[keyOf(object, offset)] = value;
  };
  const exchange = (object, offset, expected, value) => {
    const old = get(object, offset);
    if (old === expected) put(object, offset, value);
    return old;
  };
  for (const mode of ["", "Volatile", "Unaligned"]) {
    unsafe[`get${kind}${mode}(Object,long)`] = get;
    unsafe[`put${kind}${mode}(Object,long,${type})`] = put;
  }
  unsafe[`compareAndExchange${kind}(Object,long,${type},${type})`] = exchange;
  unsafe[`compareAndSet${kind}(Object,long,${type},${type})`] = (object, offset, expected, value) =>
    +(exchange(object, offset, expected, value) === expected);
}

/** Returns a VarHandle. `place` turns the `count` leading arguments of an access into an object and a key. */
function handle(count, place) {
  const access =
    (act) =>
    (...values) =>
      act(...place(...values), ...values.slice(count));
  const update = (change) =>
    access((object, key, a, b) => {
      const old = object[key];
      object[key] = change(old, a, b);
      return old;
    });
  const exchange = update((old, expected, value) => (old === expected ? value : old));
  const modes = {
    get: access((object, key) => object[key]),
    set: access((object, key, value) => void (object[key] = value)),
    compareAndExchange: exchange,
    compareAndSet: (...values) => +(exchange(...values) === values[count]),
    getAndSet: update((_, value) => value),
    getAndAdd: update(sum),
    getAndBitwiseOr: update((old, mask) => old | mask),
    getAndBitwiseAnd: update((old, mask) => old & mask),
  };
  modes.weakCompareAndSet = modes.compareAndSet;
  const result = customise("java.lang.invoke.VarHandle", {});
  for (const mode in modes)
    for (const order of ["", "Volatile", "Acquire", "Release", "Opaque", "Plain"])
      result[`${mode}${order}()`] = modes[mode];
  result["withInvokeExactBehavior()"] = () => result;
  return result;
}

function fieldHandle(name, { reflects: type }) {
  const key = name + (type.name === "long" ? "_j" : type.isPrimitive ? "_n" : "_r");
  return handle(1, (object) => [object, key]);
}

function viewHandle({ reflects: type }, order) {
  const [, , view] = Object.values(KINDS).find(([name]) => name === type.component.name);
  const littleEndian = order["toString()"]() === "LITTLE_ENDIAN";
  const result = handle(2, () => []);
  result["get()"] = (bytes, at) => viewOf(bytes)[`get${view}`](at, littleEndian);
  result["set()"] = (bytes, at, value) => viewOf(bytes)[`set${view}`](at, value, littleEndian);
  return result;
}

const lookup = customise("java.lang.Object", {
  "findVarHandle(Class,String,Class)": (_, name, type) => fieldHandle(name, type),
  "ensureInitialized(Class)": (mirror) => (initialise(mirror.reflects), mirror),
});

const UPDATER = "java.util.concurrent.atomic.AtomicReferenceFieldUpdater";

/** Kotlin's coroutines keep their state through a field updater. The JDK's own would check its caller's access. */
function referenceUpdater(_owner, type, name) {
  const field = fieldHandle(name, type);
  return customise(UPDATER, {
    "get(Object)": field["get()"],
    "set(Object,Object)": field["set()"],
    "compareAndSet(Object,Object,Object)": field["compareAndSet()"],
  });
}

export default {
  [UPDATER]: { "newUpdater(Class,Class,String)": referenceUpdater },
  "jdk.internal.misc.Unsafe": unsafe,
  "java.lang.invoke.VarHandle": Object.fromEntries(
    ["full", "acquire", "release", "loadLoad", "storeStore"].map((kind) => [`${kind}Fence()`, () => {}]),
  ),
  "java.lang.invoke.MethodHandles": {
    "lookup()": () => lookup,
    "privateLookupIn(Class,java.lang.invoke.MethodHandles$Lookup)": () => lookup,
    "arrayElementVarHandle(Class)": () => handle(2, (array, index) => [array, index]),
    "byteArrayViewVarHandle(Class,java.nio.ByteOrder)": viewHandle,
  },
  "jdk.internal.invoke.MhUtil": {
    "findVarHandle(java.lang.invoke.MethodHandles$Lookup,String,Class)": (_, name, type) => fieldHandle(name, type),
    "findVarHandle(java.lang.invoke.MethodHandles$Lookup,Class,String,Class)": (_, _owner, name, type) =>
      fieldHandle(name, type),
  },
  "java.util.concurrent.ConcurrentHashMap": {
    "tabAt(java.util.concurrent.ConcurrentHashMap$Node[],int)": (table, index) => table[index],
  },
};

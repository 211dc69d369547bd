// Objects, arrays and the standard streams: what nearly every program needs.

import { exit, write } from "gg:host";
import { box, unbox } from "../boxing.js";
import { exitTasks } from "../exit_tasks.js";
import { arrayOf, newArray, newGrid } from "../intrinsics.js";
import { $, create, customise, initialise, original } from "../linker.js";
import { failure } from "../throwing.js";
import { mirrorOf, nativesIn } from "../types.js";

const { copyWithin, fill, slice } = Array.prototype;
const nothing = () => {};
const threads = () => nativesIn("threads");
const environment = () => nativesIn("environment");
const jdkCheckIndex = original("java.util.Objects", "checkIndex(int,int)");
let lastHash = 0x2545f491;

function identityHash(object) {
  if (object === null) return 0;
  if (typeof object === "string") return object["hashCode()"]() & 0x7fffffff;
  return (object.identityHash ??= lastHash = (Math.imul(lastHash, 1103515245) + 12345) & 0x7fffffff);
}

/** Returns a range of an array, as a JavaScript array or a typed one. */
const part = (array, from, to) => (Array.isArray(array) ? slice.call(array, from, to) : array.slice(from, to));

function arraycopy(source, from, target, to, length) {
  const fits = (from | to | length) >= 0 && from + length <= source.length && to + length <= target.length;
  if (!fits || source.$type !== target.$type || typeof source === "string") checkCopy(source, from, target, to, length);
  if (!Array.isArray(source)) target.set(source.subarray(from, from + length), to);
  else if (source === target) copyWithin.call(source, to, from, from + length);
  else for (let i = 0; i < length; i++) target[to + i] = source[from + i];
}

function checkCopy(source, from, target, to, length) {
  const names = [source, target].map((array) => (Array.isArray(array) ? "object array[]" : array.$type.name));
  if (names[0] !== names[1] || !names[0].endsWith("[]")) {
    throw failure(
      "java.lang.ArrayStoreException",
      `arraycopy: type mismatch: can not copy ${names[0]} into ${names[1]}`,
    );
  }
  if ((from | to | length) < 0 || from + length > source.length || to + length > target.length) {
    const within = (array) => `out of bounds for ${names[0].slice(0, -1)}${array.length}]`;
    let fault = `last destination index ${to + length} ${within(target)}`;
    if (from < 0) fault = `source index ${from} ${within(source)}`;
    else if (to < 0) fault = `destination index ${to} ${within(target)}`;
    else if (length < 0) fault = `length ${length} is negative`;
    else if (from + length > source.length) fault = `last source index ${from + length} ${within(source)}`;
    throw failure("java.lang.ArrayIndexOutOfBoundsException", `arraycopy: ${fault}`);
  }
}

/** Returns a PrintStream that hands its text to the host, without the JDK's encoders and buffers. */
function console(descriptor) {
  const print = (text) => write(descriptor, text.toWellFormed());
  const text = (chars) => $["java.lang.String::valueOf(char[])"](chars);
  let decoder;
  const bytes = (array, from, length) =>
    print(
      (decoder ??= new TextDecoder("utf-8", { ignoreBOM: true })).decode(new Uint8Array(array.buffer, from, length), {
        stream: true,
      }),
    );
  return customise("java.io.PrintStream", {
    "java.io.PrintStream::write(String)": print,
    "java.io.PrintStream::writeln(String)": (line) => print(`${line}\n`),
    "java.io.PrintStream::write(char[])": (chars) => print(text(chars)),
    "java.io.PrintStream::writeln(char[])": (chars) => print(`${text(chars)}\n`),
    "java.io.PrintStream::newLine()": () => print("\n"),
    "java.io.PrintStream::ensureOpen()": nothing,
    "write(int)": (byte) => bytes(Int8Array.of(byte), 0, 1),
    "write(byte[],int,int)": bytes,
    "charset()": () => $["java.nio.charset.Charset::defaultCharset()"](),
    "flush()": nothing,
    "close()": nothing,
  });
}

const setStream = (name) => (stream) => void ($[`java.lang.System::${name}_r`] = stream);
const nowInNanoseconds = () => BigInt(Date.now()) * 1_000_000n;

function langAccess() {
  // The JDK's accessor is an anonymous class that this method makes and registers.
  $["java.lang.System::setJavaLangAccess()"]();
  return $["jdk.internal.access.SharedSecrets::javaLangAccess_r"];
}

const arrays = { "fill(boolean[],boolean)": (array, value) => void array.fill(value) };
for (const item of ["byte", "char", "short", "int", "long", "float", "double"]) {
  arrays[`fill(${item}[],${item})`] = (array, value) => void array.fill(value);
  // A typed array sorts numerically, with -0 and NaN where Java puts them.
  arrays[`sort(${item}[])`] = (array) => void array.sort();
}

export default {
  "java.lang.Object": {
    "<init>()"() {
      return this;
    },
    "getClass()"() {
      return this.$type.mirror ?? mirrorOf(this.$type);
    },
    "hashCode()"() {
      return identityHash(this);
    },
    "clone()"() {
      if (this.$type.component) return arrayOf(this.$type.name, part(this));
      if (!this["?java.lang.Cloneable"]) throw failure("java.lang.CloneNotSupportedException", this.$type.name);
      return Object.assign(Object.create(this.$type.prototype), this, { identityHash: undefined });
    },
    "notify()": nothing,
    "notifyAll()": nothing,
    "wait0(long)": (milliseconds) => threads().wait(Number(milliseconds)),
  },
  "java.lang.System": {
    "<clinit>()": nothing,
    out_r: () => console(1),
    err_r: () => console(2),
    in_r: () => create("java.io.ByteArrayInputStream", "byte[]", new Int8Array()),
    props_r: () => environment().properties(),
    lineSeparator_r: () => "\n",
    "setIn0(java.io.InputStream)": setStream("in"),
    "setOut0(java.io.PrintStream)": setStream("out"),
    "setErr0(java.io.PrintStream)": setStream("err"),
    "getProperty(String)": (key) => environment().property(key),
    "getProperty(String,String)": (key, otherwise) => environment().property(key) ?? otherwise,
    "getenv(String)": () => null,
    "getenv()": () => $["java.util.Collections::emptyMap()"](),
    "console()": () => null,
    "currentTimeMillis()": () => BigInt(Date.now()),
    "nanoTime()": () => BigInt(Math.round(performance.now() * 1e6)),
    "arraycopy(Object,int,Object,int,int)": arraycopy,
    "identityHashCode(Object)": identityHash,
    "exit(int)"(status) {
      for (const task of exitTasks) if (task.atExit) task();
      exit(status);
    },
  },
  "java.lang.Throwable": {
    "fillInStackTrace(int)"() {
      this.backtrace_r = new Error().stack;
      return this;
    },
    "getOurStackTrace()"() {
      if (
        this.backtrace_r !== null &&
        (this.stackTrace_r ?? $["java.lang.Throwable::UNASSIGNED_STACK_r"]) ===
          $["java.lang.Throwable::UNASSIGNED_STACK_r"]
      ) {
        this.stackTrace_r = environment().stackTrace(this);
      }
      return this.stackTrace_r ?? $["java.lang.Throwable::UNASSIGNED_STACK_r"];
    },
  },
  // Nothing is ever collected from under a weak reference.
  "java.lang.ref.Reference": {
    "<clinit>()": nothing,
    "refersTo0(Object)"(object) {
      return +(this.referent_r === object);
    },
    "clear0()"() {
      this.referent_r = null;
    },
  },
  "java.util.Arrays": {
    ...arrays,
    "fill(Object[],Object)": (array, value) => void fill.call(array, value),
    "copyOf(Object[],int)"(array, length) {
      if (length < 0) return newArray(array.$type.name, length);
      const copy = slice.call(array, 0, length);
      copy.length = length;
      return arrayOf(array.$type.name, copy.fill(null, array.length));
    },
  },
  "java.util.Objects": {
    "checkIndex(int,int)": (index, length) =>
      index >= 0 && index < length ? index : jdkCheckIndex(undefined, index, length),
  },
  "jdk.internal.util.ArraysSupport": {
    // The complement of how many elements are left for the caller's own loop to compare.
    "vectorizedMismatch(Object,long,Object,long,int,int)": (_a, _from, _b, _to, length) => ~length,
  },
  "java.lang.reflect.Array": {
    "newArray(Class,int)": (item, length) => newArray(`${item.reflects.name}[]`, length),
    "multiNewArray(Class,int[])": (item, lengths) => newGrid(item.reflects.name + "[]".repeat(lengths.length), lengths),
    "getLength(Object)": (array) => array.length,
    "get(Object,int)"(array, index) {
      $["java.util.Objects::checkIndex(int,int)"](index, array.length);
      return box(array[index], array.$type.component.name);
    },
    "set(Object,int,Object)"(array, index, value) {
      $["java.util.Objects::checkIndex(int,int)"](index, array.length);
      array[index] = unbox(value, array.$type.component.name);
    },
  },
  "jdk.internal.access.SharedSecrets": {
    "getJavaLangAccess()": () => $["jdk.internal.access.SharedSecrets::javaLangAccess_r"] ?? langAccess(),
    "javaUtilJarAccess()": () => null,
    "ensureClassInitialized(Class)": (mirror) => initialise(mirror.reflects),
  },
  "jdk.internal.misc.CDS": {
    "initializeFromArchive(Class)": nothing,
    "getRandomSeedForDumping()": () => 0n,
    "getCDSConfigStatus()": () => 0,
  },
  "jdk.internal.misc.VM": {
    "<clinit>()": nothing,
    "isBooted()": () => 1,
    "isModuleSystemInited()": () => 1,
    "initLevel()": () => 4,
    "getSavedProperty(String)": () => null,
    "getNanoTimeAdjustment(long)": (seconds) => nowInNanoseconds() - seconds * 1_000_000_000n,
  },
};

// What the JDK learns from the machine that it runs on: here always English, UTF-8 and UTC.

import { cwd } from "gg:files";
import { exit } from "gg:host";
import { JAVA_HOME } from "../data.js";
import { exitTasks } from "../exit_tasks.js";
import { arrayOf } from "../intrinsics.js";
import { $, create, customise } from "../linker.js";
import { framesOf } from "../traces.js";
import { isInJdk } from "../types.js";

function workspace() {
  try {
    return cwd();
  } catch {
    return "/";
  }
}

const DEFAULTS = {
  __proto__: null,
  "file.encoding": "UTF-8",
  "file.separator": "/",
  "java.home": JAVA_HOME,
  "java.io.tmpdir": "/tmp",
  "java.locale.providers": "CLDR",
  "java.specification.version": "25",
  "java.version": "25",
  "line.separator": "\n",
  "native.encoding": "UTF-8",
  "os.arch": "wasm32",
  "os.name": "Linux",
  "os.version": "0",
  "path.separator": ":",
  "stderr.encoding": "UTF-8",
  "stdin.encoding": "UTF-8",
  "stdout.encoding": "UTF-8",
  "sun.jnu.encoding": "UTF-8",
  "user.country": "US",
  "user.dir": workspace(),
  "user.home": "/",
  "user.language": "en",
  "user.name": "gg",
  "user.timezone": "UTC",
};
let table;

export function properties() {
  table = create("java.util.Properties");
  for (const key in DEFAULTS) table["put(Object,Object)"](key, DEFAULTS[key]);
  return table;
}

/** The table is made only for a program that asks for it or changes it. */
export const property = (key) => (table ? table["getProperty(String)"](key) : (DEFAULTS[key.slice()] ?? null));

export function stackTrace(throwable) {
  const elements = framesOf(throwable).map(({ className, method, file, line }) => {
    const element = create("java.lang.StackTraceElement", "String,String,String,int", className, method, file, line);
    if (isInJdk(className)) element.moduleName_r = "java.base";
    return element;
  });
  return arrayOf("java.lang.StackTraceElement[]", elements);
}

const staticProperties = {
  "javaHome()": () => JAVA_HOME,
  "userDir()": () => DEFAULTS["user.dir"],
  "javaIoTmpDir()": () => DEFAULTS["java.io.tmpdir"],
  "jnuEncoding()": () => "UTF-8",
  "nativeEncoding()": () => "UTF-8",
};
for (const suffix of ["", "_DISPLAY", "_FORMAT"]) {
  for (const [part, value] of Object.entries({
    LANGUAGE: "en",
    COUNTRY: "US",
    SCRIPT: "",
    VARIANT: "",
    EXTENSIONS: "",
  })) {
    staticProperties[`USER_${part}${suffix}_r`] = () => value;
  }
}

const noServices = () =>
  customise("java.util.ServiceLoader", {
    "iterator()": () => $["java.util.Collections::emptyIterator()"](),
    "stream()": () => $["java.util.stream.Stream::empty()"](),
  });

function once(action) {
  let isDone = false;
  return () => isDone || ((isDone = true), action());
}

const atExit = (action) => void exitTasks.push(Object.assign(once(action), { atExit: true }));

/** Nothing is cleaned when it becomes unreachable, only when it is closed. */
const cleaner = customise("java.lang.Object", {
  "register(Object,Runnable)": (_, action) =>
    customise("java.lang.Object", { "clean()": once(() => action["run()"]()) }),
});
const HEAP_BYTES = 256n << 20n;

export default {
  "java.lang.Runtime": {
    "availableProcessors()": () => 1,
    "maxMemory()": () => HEAP_BYTES,
    "totalMemory()": () => HEAP_BYTES,
    "freeMemory()": () => HEAP_BYTES,
    "gc()"() {},
    "exit(int)": (status) => $["java.lang.System::exit(int)"](status),
    "halt(int)": exit,
    "addShutdownHook(Thread)": (hook) => atExit(() => hook["run()"]()),
  },
  "java.lang.IO": { "readln()": () => null },
  "java.lang.NullPointerException": { "getExtendedNPEMessage()": () => null },
  "java.lang.ClassLoader": {
    "<clinit>()"() {},
    "getSystemClassLoader()": () => null,
    "getPlatformClassLoader()": () => null,
  },
  "java.util.ServiceLoader": {
    "load(Class)": noServices,
    "load(Class,ClassLoader)": noServices,
    "loadInstalled(Class)": noServices,
  },
  "jdk.internal.reflect.Reflection": { "getCallerClass()": () => $["#java.lang.Object"] },
  "jdk.internal.util.StaticProperty": staticProperties,
  "jdk.internal.ref.CleanerFactory": { "cleaner()": () => cleaner },
  "java.io.DeleteOnExitHook": {
    "add(String)": (path) => atExit(() => create("java.io.File", "String", path)["delete()"]()),
  },
};

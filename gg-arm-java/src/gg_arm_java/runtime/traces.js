// Java's stack traces, read from the engine's through the compiler's line tables.

import { fail } from "gg:host";
import { methods } from "./linker.js";

const MAX_ERRORS = 16;
/** What kotlinc calls the file of inlined code that has no line. */
const NO_FILE = "fake.kt";

/**
 * Returns the Java frames for one of the engine's. Inlined code has two: where it was written, and where it was
 * called.
 */
function framesAt([, index, row]) {
  const { type, key, lines } = methods[index];
  const line = Number(lines.split(",")[row - 1]) || -1;
  const frame = { className: type.name, method: key.slice(0, key.search(/[(:]/)), file: type.header.file, line };
  const inlined = type.header.inlined?.[line];
  if (!inlined) return [frame];
  if (inlined.calledAt === null) return [{ ...frame, file: inlined.file, line: inlined.line }];
  const caller = { ...frame, line: inlined.calledAt };
  return inlined.file === NO_FILE ? [caller] : [{ ...inlined, method: "<inlined>" }, caller];
}

const framesIn = (stack) => Array.from(stack.matchAll(/^ +at m(\d+) \(.*?:(\d+):\d+\)$/gm), framesAt).flat();

/** Writes frames in the engine's format, which is the one that the host reads. */
const written = (frames) =>
  frames.map((at) => `    at ${at.className}.${at.method} (${at.file}:${Math.max(at.line, 0)}:1)`).join("\n");

/** Rewrites the engine's stack, where the program met its time limit, as Java's frames. */
export const describeTimeout = (stack) => written(framesIn(stack));

/** Returns the Java frames in a throwable's backtrace, innermost first. */
export function framesOf(throwable) {
  const frames = framesIn(throwable.backtrace_r ?? "");
  // As on a JVM, the trace starts where the throwable was made, not inside its constructors.
  const isOwn = ({ className, method }) =>
    (method === "<init>" || method === "fillInStackTrace") && throwable.$type.isSubtypeOf(className);
  while (frames.length && isOwn(frames[0])) frames.shift();
  return frames;
}

function describe(throwable, caption, seen) {
  if (seen.has(throwable) || seen.size === MAX_ERRORS) return [];
  seen.add(throwable);
  let text = throwable.$type.name;
  let cause = null;
  try {
    text = throwable["toString()"]();
    cause = throwable["getCause()"]();
  } catch {
    // Both may be the program's own code. The class and the frames are still worth reporting.
  }
  // A trace that was asked for may have been changed since, as Kotlin does to leave out its own checks.
  const elements = Array.from(throwable.stackTrace_r ?? [], (at) => ({
    className: at.declaringClass_r,
    method: at.methodName_r,
    file: at.fileName_r,
    line: at.lineNumber_n,
  }));
  const stack = written(elements.length ? elements : framesOf(throwable));
  const suppressed = throwable.suppressedExceptions_r?.["toArray()"]() ?? [];
  return [
    { text: caption + text, stack },
    ...Array.from(suppressed).flatMap((each) => describe(each, "\tSuppressed: ", seen)),
    ...(cause ? describe(cause, "Caused by: ", seen) : []),
  ];
}

/** Ends the program with an uncaught throwable. */
export function report(throwable) {
  // What a static initialiser does not catch arrives wrapped, though the program never handled it.
  const isWrapper = throwable.$type.name === "java.lang.ExceptionInInitializerError";
  const isApiError = (isWrapper ? throwable.cause_r : throwable)?.$type.name === "gg.ApiError";
  const type = throwable.atMemoryLimit ? "sandbox_out_of_memory" : isApiError ? "program_api_error" : "program_throw";
  fail(type, describe(throwable, 'Exception in thread "main" ', new Set()));
}

// What java.io and java.nio share: the table of open files, their modes, and the system's errors.

import * as system from "gg:files";
import { call } from "gg:host";
import { $ } from "../linker.js";
import { failure } from "../throwing.js";

export const ERRORS = {
  ENOENT: [2, "No such file or directory"],
  EIO: [5, "Input/output error"],
  EBADF: [9, "Bad file descriptor"],
  EACCES: [13, "Permission denied"],
  EEXIST: [17, "File exists"],
  EXDEV: [18, "Invalid cross-device link"],
  ENOTDIR: [20, "Not a directory"],
  EISDIR: [21, "Is a directory"],
  EINVAL: [22, "Invalid argument"],
  EMFILE: [24, "Too many open files"],
  ENOSPC: [28, "No space left on device"],
  EROFS: [30, "Read-only file system"],
  ENAMETOOLONG: [36, "File name too long"],
  ENOTEMPTY: [39, "Directory not empty"],
  ELOOP: [40, "Too many levels of symbolic links"],
  EILSEQ: [84, "Holds a name that is not UTF-8, which only gg.Files can list"],
};
const MAX_DESCRIPTORS_FOR_READING = 128;
const [READ, WRITE, EXECUTE] = [4, 2, 1];

export function fail(code) {
  throw Object.assign(new Error(code), { code });
}

/** Returns the action's result, or what `otherwise` makes of its error's number and text. */
export function attempt(action, otherwise) {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof Error && error.code in ERRORS)) throw error;
    return otherwise(...ERRORS[error.code]);
  }
}

export const throwingIO = (action) =>
  attempt(action, (_, text) => {
    throw failure("java.io.IOException", text);
  });

export const unsigned = (bytes, from, count) => new Uint8Array(bytes.buffer, from, count);
const absolute = (path) => (path[0] === "/" ? path : `${system.cwd()}/${path}`);

/** Returns a file's permission bits. WASI has none, so gg is asked. */
export const modeOf = (path, follow = true) => call("guest.mode", { path: absolute(path), follow }) ?? fail("EACCES");
export const setMode = (path, mode) =>
  call("guest.mode", { path: absolute(path), follow: true, set: mode & 0o7777 }) ?? fail("EACCES");

/** Fails unless a program may read, write or execute a file, as the bits of `wanted` ask. */
export function checkAccess(path, wanted) {
  const { kind } = system.stat(path);
  if (wanted & READ && kind === "file") system.close(system.open(path, { read: true }));
  if (wanted & EXECUTE && !(modeOf(path) & 0o111)) fail("EACCES");
  if (wanted & WRITE) {
    const real = `${system.realPath(path)}/`;
    if (!real.startsWith("/tmp/") || real.startsWith(`${system.cwd()}/`) || !(modeOf(path) & 0o200)) fail("EACCES");
  }
}

/** The files that are open only for reading and hold a descriptor, oldest first. */
const reading = new Set();

class OpenFile {
  #descriptor;
  position = 0;

  constructor(path, options) {
    this.path = path;
    this.options = options;
    this.#open();
  }

  // A JVM closes the streams that a program drops. Here they give up their descriptors, and reopen if they are read.
  #open() {
    this.#descriptor = system.open(this.path, this.options);
    if (!this.options.write) reading.add(this);
    if (reading.size > MAX_DESCRIPTORS_FOR_READING) reading.values().next().value.close();
    return this.#descriptor;
  }

  get descriptor() {
    return this.#descriptor ?? this.#open();
  }

  /** Returns how many bytes it read. It reads at the file's own position, and moves it, unless it is given another. */
  read(bytes, position) {
    const count = system.read(this.descriptor, bytes, position ?? this.position);
    if (position === undefined) this.position += count;
    return count;
  }

  write(bytes, position) {
    if (this.options.append) return system.write(this.descriptor, bytes);
    const count = system.write(this.descriptor, bytes, position ?? this.position);
    if (position === undefined) this.position += count;
    return count;
  }

  stat() {
    return system.fstat(this.descriptor);
  }

  truncate(size) {
    system.truncate(this.descriptor, size);
  }

  close() {
    reading.delete(this);
    if (this.#descriptor !== undefined) system.close(this.#descriptor);
    this.#descriptor = undefined;
  }
}

/** Standard input, or one of the JDK's own data files. */
class FileInMemory {
  position = 0;

  constructor(bytes) {
    this.bytes = bytes;
  }

  read(bytes) {
    const part = unsigned(this.bytes).subarray(this.position, this.position + bytes.length);
    bytes.set(part);
    this.position += part.length;
    return part.length;
  }

  stat() {
    return { kind: "file", size: this.bytes.length };
  }

  close() {}
}

function standardStream(name) {
  const stream = $[`java.lang.System::${name}_r`];
  return {
    write: (bytes) => (stream["write(byte[],int,int)"](bytes, bytes.byteOffset, bytes.length), bytes.length),
    close() {},
  };
}

/** The open files, by the number that Java's FileDescriptor holds. */
const files = [new FileInMemory(new Int8Array()), standardStream("out"), standardStream("err")];

export const open = (path, options) => files.push(new OpenFile(path, options)) - 1;
export const openBytes = (bytes) => files.push(new FileInMemory(bytes)) - 1;
export const fileNumbered = (number) => files[number] ?? fail("EBADF");

export function fileOf(descriptor) {
  const file = files[descriptor.fd_n];
  if (!file) throw failure("java.io.IOException", "Stream Closed");
  return file;
}

export function close(number) {
  files[number]?.close();
  files[number] = undefined;
}

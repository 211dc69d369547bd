// java.nio.file and file channels: the system calls under the JDK's provider for Unix.

import * as system from "gg:files";
import { $, create, original } from "../linker.js";
import { decodeUtf8 } from "../text.js";
import { failure } from "../throwing.js";
import {
  attempt,
  checkAccess,
  close,
  ERRORS,
  fail,
  fileNumbered,
  fileOf,
  modeOf,
  open,
  setMode,
  throwingIO,
  unsigned,
} from "./open_files.js";

const PATH = "sun.nio.fs.UnixPath";
const ATTRIBUTES = "sun.nio.fs.UnixFileAttributes";
const DESCRIPTOR = "java.io.FileDescriptor";
const TRANSFER = "boolean,int,sun.nio.ch.NativeDispatcher";
const KIND_BITS = { file: 0o100000, directory: 0o40000, symlink: 0o120000, other: 0o10000 };
const FLAGS = { create: 0o100, exclusive: 0o200, truncate: 0o1000, append: 0o2000 };
const NO_FOLLOW = 0o400000;
const [READ_ONLY, WRITE_ONLY] = [0, 1];
const UMASK = 0o22;
/** What the JDK's IOStatus calls UNSUPPORTED_CASE. A transfer between channels then goes through a buffer. */
const UNSUPPORTED = -6n;
const COPY_BYTES = 1 << 16;
const nothing = () => {};
const folders = [];

const unixError = (number) => create("sun.nio.fs.UnixException", "int", number);
const nameOf = (path) => path["toString()"]() || ".";
const plain = (value) => (value?.$type?.name === PATH ? nameOf(value) : value);

/** Returns a system call that throws its error. The action gets each path as a string. */
const throwing =
  (action) =>
  (...values) =>
    attempt(
      () => action(...values.map(plain)),
      (number) => {
        throw unixError(number);
      },
    );

/** Returns a system call that returns its error's number, or 0. */
const numbered = (action) => (path, argument) =>
  attempt(
    () => (action(nameOf(path), argument), 0),
    (number) => number,
  );

function describe(attributes, status, path, follow) {
  attributes.readMode = () => modeOf(path, follow);
  attributes.st_mode_n = KIND_BITS[status.kind];
  attributes.st_size_j = BigInt(status.size);
  attributes.st_ino_j = BigInt.asIntN(64, BigInt(status.ino));
  attributes.st_dev_j = BigInt.asIntN(64, BigInt(status.dev));
  attributes.st_nlink_n = Number(status.nlink);
  for (const time of ["atime", "mtime", "ctime"]) {
    const seconds = Math.floor(status[`${time}Ms`] / 1000);
    attributes[`st_${time}_sec_j`] = BigInt(seconds);
    attributes[`st_${time}_nsec_j`] = BigInt(Math.round((status[`${time}Ms`] - seconds * 1000) * 1000) * 1000);
  }
}

const stat = (path, attributes) => describe(attributes, system.stat(path), path, true);

/** Asking for the permission bits is slow, so only the methods that show them do. */
function withMode(key) {
  const jdk = original(ATTRIBUTES, key);
  return {
    [key]() {
      this.st_mode_n |= throwingIO(this.readMode);
      return jdk(this);
    },
  };
}

const exists = (path) =>
  attempt(
    () => system.lstat(path),
    () => undefined,
  );

function openPath(path, flags, mode) {
  const options = { read: (flags & 3) !== WRITE_ONLY, write: (flags & 3) !== READ_ONLY };
  for (const name in FLAGS) options[name] = (flags & FLAGS[name]) !== 0;
  if (flags & NO_FOLLOW && exists(path)?.kind === "symlink") fail("ELOOP");
  const needsMode = options.create && (mode & 0o777) !== 0o666 && !exists(path);
  const number = open(path, options);
  if (needsMode) setMode(path, mode & ~UMASK);
  return number;
}

function makeFolder(path, mode) {
  system.mkdir(path);
  if ((mode & 0o777) !== 0o777) setMode(path, mode & ~UMASK);
}

function copy(target, source) {
  const bytes = new Uint8Array(COPY_BYTES);
  for (let count; (count = fileNumbered(source).read(bytes));) fileNumbered(target).write(bytes.subarray(0, count));
  return 0;
}

const setTimes = (path, accessed, modified) => system.utimes(path, Number(accessed) / 1e6, Number(modified) / 1e6);

/** Reads into a buffer or writes from it, at `position` unless that is -1. Every buffer here is on the heap. */
function transfer(action, descriptor, buffer, position) {
  const bytes = unsigned(buffer.hb_r, buffer.offset_n + buffer.position_n, buffer["remaining()"]());
  if (action === "read" && buffer["isReadOnly()"]())
    throw failure("java.lang.IllegalArgumentException", "Read-only buffer");
  const count = throwingIO(() => fileOf(descriptor)[action](bytes, position < 0n ? undefined : Number(position)));
  buffer.position_n += count;
  return count === 0 && bytes.length > 0 ? -1 : count;
}

const transfers = {};
for (const action of ["read", "write"]) {
  transfers[`${action}(${DESCRIPTOR},java.nio.ByteBuffer,long,${TRANSFER})`] = (descriptor, buffer, position) =>
    transfer(action, descriptor, buffer, position);
  transfers[`${action}(${DESCRIPTOR},java.nio.ByteBuffer[],int,int,${TRANSFER})`] = (
    descriptor,
    buffers,
    from,
    count,
  ) => {
    const counts = Array.from({ length: count }, (_, i) => transfer(action, descriptor, buffers[from + i], -1n));
    return BigInt(counts.reduce((sum, each) => sum + Math.max(each, 0), 0) || Math.min(0, ...counts));
  };
}

export default {
  "java.nio.file.Files": {
    // Most programs read a file whole, and this spares them the classes of a channel.
    "readAllBytes(java.nio.file.Path)": (path) =>
      attempt(
        () => new Int8Array(system.readFile(nameOf(path)).buffer),
        (number) => unixError(number)[`rethrowAsIOException(${PATH})`](path),
      ),
    // The JDK's version of this method maps the file into memory, in order to split it for a parallel stream.
    "lines(java.nio.file.Path,java.nio.charset.Charset)"(path, charset) {
      const reader = $["java.nio.file.Files::newBufferedReader(java.nio.file.Path,java.nio.charset.Charset)"](
        path,
        charset,
      );
      return $["java.nio.file.Files::createBufferedReaderLinesStream(java.io.BufferedReader)"](reader);
    },
  },
  "sun.nio.fs.UnixNativeDispatcher": {
    "<clinit>()": nothing,
    "getcwd()": () => $["jdk.internal.util.StaticProperty::userDir()"]()["getBytes()"](),
    "strerror(int)": (number) =>
      Object.values(ERRORS)
        .find(([each]) => each === number)[1]
        ["getBytes()"](),
    [`stat(${PATH},${ATTRIBUTES})`]: throwing(stat),
    [`stat2(${PATH},${ATTRIBUTES})`]: numbered(stat),
    [`lstat(${PATH},${ATTRIBUTES})`]: throwing((path, attributes) =>
      describe(attributes, system.lstat(path), path, false),
    ),
    [`fstat(int,${ATTRIBUTES})`]: throwing((number, attributes) => stat(fileNumbered(number).path, attributes)),
    [`access(${PATH},int)`]: numbered(checkAccess),
    [`realpath(${PATH})`]: throwing((path) => system.realPath(path)["getBytes()"]()),
    [`readlink(${PATH})`]: throwing((path) => system.readLink(path)["getBytes()"]()),
    [`symlink(byte[],${PATH})`]: throwing((target, path) => system.symlink(decodeUtf8(target, 0, target.length), path)),
    [`open(${PATH},int,int)`]: throwing(openPath),
    "close0(int)": throwing(close),
    [`mkdir(${PATH},int)`]: throwing(makeFolder),
    [`rmdir(${PATH})`]: throwing(system.rmdir),
    [`unlink(${PATH})`]: throwing(system.unlink),
    [`rename(${PATH},${PATH})`]: throwing(system.rename),
    [`chmod(${PATH},int)`]: throwing(setMode),
    "fchmod(int,int)": throwing((number, mode) => setMode(fileNumbered(number).path, mode)),
    // A copy takes its source's owner, which is the only owner there is.
    "fchown(int,int,int)": nothing,
    "futimens(int,long,long)": throwing((number, ...times) => setTimes(fileNumbered(number).path, ...times)),
    [`utimensat(int,${PATH},long,long,int)`]: throwing((_, ...values) => setTimes(...values)),
    [`opendir(${PATH})`]: throwing((path) => BigInt(folders.push(system.readDir(path).sort().reverse()) - 1)),
    "readdir(long)": (folder) => folders[folder].pop()?.["getBytes()"]() ?? null,
    "closedir(long)": (folder) => void delete folders[folder],
  },
  [ATTRIBUTES]: { ...withMode("permissions()"), ...withMode("mode()") },
  "sun.nio.fs.LinuxFileSystem": {
    "directCopy(int,int,long)": throwing(copy),
    "copyNonPosixAttributes(int,int)": nothing,
  },
  "sun.nio.ch.IOUtil": transfers,
  "sun.nio.ch.NativeThreadSet": { "add()": () => -1 },
  "sun.nio.ch.FileChannelImpl": {
    "force(boolean)"() {
      this["sun.nio.ch.FileChannelImpl::ensureOpen()"]();
    },
    "transferToDirect(long,int,java.nio.channels.WritableByteChannel)": () => UNSUPPORTED,
    "transferToTrustedChannel(long,long,java.nio.channels.WritableByteChannel)": () => UNSUPPORTED,
    "transferFromDirect(sun.nio.ch.FileChannelImpl,long,long)": () => UNSUPPORTED,
    "transferFromFileChannel(sun.nio.ch.FileChannelImpl,long,long)": () => UNSUPPORTED,
  },
  "sun.nio.ch.FileDispatcherImpl": {
    "<clinit>()": nothing,
    [`size(${DESCRIPTOR})`]: (descriptor) => BigInt(fileOf(descriptor).stat().size),
    [`isOther(${DESCRIPTOR})`]: (descriptor) => +(fileOf(descriptor).stat().kind === "other"),
    [`truncate(${DESCRIPTOR},long)`]: (descriptor, size) => (
      throwingIO(() => fileOf(descriptor).truncate(Number(size))),
      0
    ),
    [`seek(${DESCRIPTOR},long)`](descriptor, position) {
      if (position >= 0n) fileOf(descriptor).position = Number(position);
      return BigInt(fileOf(descriptor).position);
    },
    [`available(${DESCRIPTOR})`](descriptor) {
      const file = fileOf(descriptor);
      return Math.min(Math.max(file.stat().size - file.position, 0), 0x7fffffff);
    },
  },
};

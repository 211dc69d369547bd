// java.io: File, and the streams that read and write one.

import * as system from "gg:files";
import { dataFile, JAVA_HOME } from "../data.js";
import { arrayOf } from "../intrinsics.js";
import { $, create } from "../linker.js";
import { failure } from "../throwing.js";
import {
  attempt,
  checkAccess,
  close,
  ERRORS,
  fail,
  fileOf,
  modeOf,
  open,
  openBytes,
  setMode,
  throwingIO,
  unsigned,
} from "./open_files.js";

const KIND_BITS = { file: 3, directory: 5, other: 1 };
const READ_AND_WRITE = 2;
const nothing = () => {};

/**
 * Returns one of File's operations, which answers `otherwise` rather than throw. One that returns nothing
 * answers true.
 */
const onFile =
  (action, otherwise = 0) =>
  (file, ...values) =>
    attempt(
      () => action(file["getPath()"]() || ".", ...values) ?? 1,
      () => otherwise,
    );

function list(file) {
  const name = file["getPath()"]() || ".";
  return attempt(
    () => arrayOf("java.lang.String[]", system.readDir(name).sort()),
    (number, text) => {
      // A JVM lists such a folder, and programs take null for one with nothing to list.
      if (number !== ERRORS.EILSEQ[0]) return null;
      const cause = failure("java.io.IOException", `${name}: ${text}`);
      throw create("java.io.UncheckedIOException", "java.io.IOException", cause);
    },
  );
}

/** Resolves the links in as much of a path as exists. */
function canonical(path) {
  const end = path.lastIndexOf("/");
  const resolved = attempt(
    () => system.realPath(path),
    () => (end > 0 ? canonical(path.slice(0, end)) + path.slice(end) : path),
  );
  return $["java.nio.file.Path::of(String,String[])"](resolved, [])["normalize()"]()["toString()"]();
}

function setPermission(path, access, isEnabled, isOwnerOnly) {
  const bits = access * (isOwnerOnly ? 0o100 : 0o111);
  setMode(path, isEnabled ? modeOf(path) | bits : modeOf(path) & ~bits);
}

function createFile(path) {
  const options = { write: true, create: true, exclusive: true };
  return attempt(
    () => (system.close(system.open(path, options)), 1),
    (number, text) => {
      if (number === ERRORS.EEXIST[0]) return 0;
      throw failure("java.io.IOException", text);
    },
  );
}

function openStream(stream, name, options) {
  const data = name.startsWith(`${JAVA_HOME}/lib/`) && dataFile(name.slice(name.lastIndexOf("/")));
  const openFile = () =>
    !options.write && system.stat(name).kind === "directory" ? fail("EISDIR") : open(name, options);
  stream.fd_r.fd_n = data
    ? openBytes(data)
    : attempt(openFile, (_, text) => {
        throw failure("java.io.FileNotFoundException", `${name} (${text})`);
      });
}

function checkRange(bytes, from, count) {
  if ((from | count) < 0 || from + count > bytes.length) throw failure("java.lang.IndexOutOfBoundsException", null);
}

function readBytes(bytes, from, count) {
  checkRange(bytes, from, count);
  return count && (throwingIO(() => fileOf(this.fd_r).read(unsigned(bytes, from, count))) || -1);
}

function readByte() {
  const byte = new Uint8Array(1);
  return readBytes.call(this, byte, 0, 1) < 0 ? -1 : byte[0];
}

function writeBytes(bytes, from, count) {
  checkRange(bytes, from, count);
  throwingIO(() => fileOf(this.fd_r).write(unsigned(bytes, from, count)));
}

function writeByte(byte) {
  writeBytes.call(this, Int8Array.of(byte), 0, 1);
}

function length() {
  return BigInt(fileOf(this.fd_r).stat().size);
}

function position() {
  return BigInt(fileOf(this.fd_r).position);
}

export default {
  "java.io.UnixFileSystem": {
    "canonicalize0(String)": canonical,
    "getBooleanAttributes0(java.io.File)": onFile((path) => KIND_BITS[system.stat(path).kind]),
    "checkAccess0(java.io.File,int)": onFile(checkAccess),
    "getLastModifiedTime0(java.io.File)": onFile((path) => BigInt(Math.floor(system.stat(path).mtimeMs)), 0n),
    "setLastModifiedTime0(java.io.File,long)": onFile(
      (path, time) => void system.utimes(path, system.stat(path).atimeMs, Number(time)),
    ),
    "getLength0(java.io.File)": onFile((path) => BigInt(system.stat(path).size), 0n),
    "getNameMax0(String)": () => 255n,
    "setPermission0(java.io.File,int,boolean,boolean)": onFile(setPermission),
    "setReadOnly0(java.io.File)": onFile((path) => setPermission(path, 2, false, false)),
    "list0(java.io.File)": list,
    "delete0(java.io.File)": onFile(
      (path) => void (system.lstat(path).kind === "directory" ? system.rmdir : system.unlink)(path),
    ),
    "createDirectory0(java.io.File)": onFile((path) => void system.mkdir(path)),
    "rename0(java.io.File,java.io.File)": onFile((path, target) => void system.rename(path, target["getPath()"]())),
    "createFileExclusively0(String)": createFile,
  },
  "java.io.FileInputStream": {
    "open0(String)"(name) {
      openStream(this, name, { read: true });
    },
    "read0()": readByte,
    "readBytes(byte[],int,int)": readBytes,
    "length0()": length,
    "position0()": position,
    "isRegularFile0(java.io.FileDescriptor)": (descriptor) => +(fileOf(descriptor).stat().kind === "file"),
    "skip0(long)"(count) {
      const file = fileOf(this.fd_r);
      if (file.position + Number(count) < 0) throw failure("java.io.IOException", ERRORS.EINVAL[1]);
      file.position += Number(count);
      return count;
    },
    "available0()"() {
      const file = fileOf(this.fd_r);
      return Math.min(Math.max(file.stat().size - file.position, 0), 0x7fffffff);
    },
  },
  "java.io.FileOutputStream": {
    "open0(String,boolean)"(name, append) {
      openStream(this, name, { write: true, create: true, append: !!append, truncate: !append });
      this.fd_r.append_n = append;
    },
    "write(int,boolean)": writeByte,
    "writeBytes(byte[],int,int,boolean)": writeBytes,
  },
  "java.io.RandomAccessFile": {
    "open0(String,int)"(name, mode) {
      const isWritable = (mode & READ_AND_WRITE) !== 0;
      openStream(this, name, { read: true, write: isWritable, create: isWritable });
    },
    "read0()": readByte,
    "readBytes0(byte[],int,int)": readBytes,
    "write0(int)": writeByte,
    "writeBytes0(byte[],int,int)": writeBytes,
    "getFilePointer()": position,
    "length0()": length,
    "seek0(long)"(to) {
      fileOf(this.fd_r).position = Number(to);
    },
    "setLength0(long)"(size) {
      const file = fileOf(this.fd_r);
      throwingIO(() => file.truncate(Number(size)));
      file.position = Math.min(file.position, Number(size));
    },
  },
  "java.io.FileDescriptor": {
    "getHandle(int)": () => -1n,
    "getAppend(int)": () => 0,
    "sync0()": nothing,
    "close0()"() {
      close(this.fd_n);
      this.fd_n = -1;
    },
  },
  "java.io.FileCleanable": { "register(java.io.FileDescriptor)": nothing },
};

// The common calls of node:fs. The host lets them read the workspace, and write only under /tmp.

import { loadLibrary } from "gg:boot";
import { Dirent, Stats, permissions, system, systemError } from "gg:file_status";
import * as files from "gg:files";
import { write } from "gg:native";
import { fromBytes, toBytes } from "gg:text";

export { Dirent, Stats };
export * as promises from "gg:node/fs/promises";
export const constants = { F_OK: 0, X_OK: 1, W_OK: 2, R_OK: 4 };

const CHUNK_BYTES = 64 << 10;
const paths = () => loadLibrary("path").path;
const withEncoding = (options) => (typeof options === "string" ? { encoding: options } : (options ?? {}));
const openPaths = new Map();

export function openSync(path, flags = "r", mode = undefined) {
  if (!/^(r|[wa]x?)\+?$/.test(flags)) throw new TypeError(`The argument 'flags' is invalid. Received '${flags}'`);
  const has = (letter) => flags.includes(letter);
  const access = { read: has("r") || has("+"), write: flags !== "r", append: has("a") };
  const setsMode = mode !== undefined && !has("r") && !existsSync(path);
  const descriptor = system("open", path, () => files.open(path, { ...access, create: !has("r"), exclusive: has("x"), truncate: has("w") }));
  if (setsMode) chmodSync(path, mode & ~0o022);
  openPaths.set(descriptor, path);
  return descriptor;
}

export const closeSync = (descriptor) => system("close", descriptor, files.close);

export function readSync(descriptor, buffer, offset = 0, length = buffer.byteLength - offset, position = null) {
  return system("read", descriptor, () => files.read(descriptor, toBytes(buffer).subarray(offset, offset + length), position));
}

export function writeSync(descriptor, data) {
  const bytes = toBytes(data);
  if (descriptor === 1 || descriptor === 2) write(descriptor, fromBytes(bytes, "utf8"));
  else system("write", descriptor, () => files.write(descriptor, bytes));
  return bytes.length;
}

export const readFileSync = (path, options) => fromBytes(system("open", path, files.readFile), withEncoding(options).encoding);

export function writeFileSync(path, data, options) {
  const { encoding, flag = "w", mode } = withEncoding(options);
  const bytes = toBytes(data, encoding);
  const descriptor = openSync(path, flag, mode);
  try {
    writeSync(descriptor, bytes);
  } finally {
    closeSync(descriptor);
  }
}

export const appendFileSync = (path, data, options) => writeFileSync(path, data, { flag: "a", ...withEncoding(options) });

export function copyFileSync(source, destination) {
  writeFileSync(destination, system("copyfile", source, files.readFile));
  chmodSync(destination, statSync(source).mode);
}

const statWith = (syscall) => (path, { throwIfNoEntry = true } = {}) => {
  try {
    return new Stats(system(syscall, path, files[syscall]), path);
  } catch (error) {
    if (throwIfNoEntry || !["ENOENT", "ENOTDIR"].includes(error.code)) throw error;
  }
};
export const statSync = statWith("stat");
export const lstatSync = statWith("lstat");
export const fstatSync = (descriptor) => new Stats(system("fstat", descriptor, files.fstat), openPaths.get(descriptor));

function kindOf(path) {
  try {
    return files.stat(path).kind;
  } catch {
    return undefined;
  }
}

export const existsSync = (path) => kindOf(path) !== undefined;

export function accessSync(path, wanted = constants.F_OK) {
  system("access", path, files.stat);
  const isWritable = () => !`${realpathSync(path)}/`.startsWith(`${files.cwd()}/`);
  const lacksBits = wanted && ((statSync(path).mode >> 6) & wanted) !== wanted;
  if (lacksBits || (wanted & constants.W_OK && !isWritable())) throw systemError("EACCES", "access", path);
}

export function chmodSync(path, mode) {
  system("chmod", path, files.stat);
  if (permissions(path, true, mode & 0o7777) === null) throw systemError("EACCES", "chmod", path);
}

export function readdirSync(path, options) {
  const { withFileTypes, recursive } = withEncoding(options);
  const entries = [];
  const folders = [[path, ""]];
  for (const [folder, prefix] of folders) {
    for (const name of system("scandir", folder, files.readDir).sort()) {
      const child = `${folder}/${name}`;
      entries.push(withFileTypes ? new Dirent(system("lstat", child, files.lstat).kind, name, folder) : prefix + name);
      if (recursive && kindOf(child) === "directory") folders.push([paths().normalize(child), `${prefix}${name}/`]);
    }
  }
  return entries;
}

export function mkdirSync(path, { recursive } = {}) {
  if (recursive && kindOf(path) === "directory") return;
  const parent = recursive && paths().dirname(path);
  if (parent && parent !== path && !existsSync(parent)) mkdirSync(parent, { recursive });
  system("mkdir", path, files.mkdir);
}

export function mkdtempSync(prefix) {
  const path = prefix + crypto.randomUUID().slice(0, 6);
  system("mkdtemp", path, files.mkdir);
  chmodSync(path, 0o700);
  return path;
}

export function rmSync(path, { force = false, recursive = false } = {}) {
  const status = lstatSync(path, { throwIfNoEntry: !force });
  if (!status) return;
  if (!status.isDirectory()) return unlinkSync(path);
  if (!recursive) throw Object.assign(new Error(`Path is a directory: ${path}`), { code: "ERR_FS_EISDIR", path });
  for (const name of readdirSync(path)) rmSync(`${path}/${name}`, { force, recursive });
  rmdirSync(path);
}

export const rmdirSync = (path) => system("rmdir", path, files.rmdir);
export const unlinkSync = (path) => system("unlink", path, files.unlink);
export const renameSync = (path, destination) => system("rename", path, () => files.rename(path, destination));
export const symlinkSync = (target, path) => system("symlink", path, () => files.symlink(target, path));
export const readlinkSync = (path) => system("readlink", path, files.readLink);
export const realpathSync = (path) => system("lstat", path, files.realPath);

/** Runs one step of a stream, and passes on its failure. */
function step(done, action) {
  try {
    action();
  } catch (error) {
    return done(error);
  }
  done();
}

/** Returns the methods with which a stream opens and closes its file. */
const holding = (file, path, flags) => ({
  construct: (done) => step(done, () => (file.descriptor = openSync(path, flags))),
  destroy: (error, done) => step((other) => done(error ?? other), () => file.descriptor && closeSync(file.descriptor)),
});

export function createReadStream(path, options) {
  const { encoding, start = 0, end = Infinity, highWaterMark = CHUNK_BYTES } = withEncoding(options);
  const file = {};
  let position = start;
  function read(size) {
    const bytes = new Uint8Array(Math.min(size, end + 1 - position));
    const count = readSync(file.descriptor, bytes, 0, bytes.length, position);
    position += count;
    this.push(count ? fromBytes(bytes.subarray(0, count)) : null);
  }
  return new (loadLibrary("streams").stream.Readable)({ ...holding(file, path, "r"), encoding, highWaterMark, read });
}

export function createWriteStream(path, options) {
  const { encoding, flags = "w" } = withEncoding(options);
  const file = {};
  const writev = (pieces, done) => step(done, () => writeSync(file.descriptor, Buffer.concat(pieces.map(({ chunk }) => chunk))));
  return new (loadLibrary("streams").stream.Writable)({ ...holding(file, path, flags), defaultEncoding: encoding, writev });
}

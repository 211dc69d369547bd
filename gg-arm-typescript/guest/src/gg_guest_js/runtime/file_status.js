// What node:fs says about a file, and about a call that failed.

import * as files from "gg:files";
import { call } from "gg:host";

const REASONS = {
  EACCES: [-13, "permission denied"],
  EBADF: [-9, "bad file descriptor"],
  EEXIST: [-17, "file already exists"],
  EINVAL: [-22, "invalid argument"],
  EISDIR: [-21, "illegal operation on a directory"],
  ELOOP: [-40, "too many symbolic links encountered"],
  ENAMETOOLONG: [-36, "name too long"],
  ENOENT: [-2, "no such file or directory"],
  ENOTDIR: [-20, "not a directory"],
  ENOTEMPTY: [-39, "directory not empty"],
};
const TYPE_BITS = { file: 0o100000, directory: 0o40000, symlink: 0o120000, other: 0 };

export function systemError(code, syscall, path) {
  const [errno, reason] = REASONS[code] ?? [-5, "i/o error"];
  const error = new Error(`${code}: ${reason}, ${syscall}${path === undefined ? "" : ` '${path}'`}`);
  return Object.assign(error, { errno, code, syscall }, path !== undefined && { path });
}

/** Runs a function of gg:files, and words its failure as Node does. */
export function system(syscall, path, action) {
  try {
    return action(path);
  } catch (error) {
    throw error?.code ? systemError(error.code, syscall, typeof path === "string" ? path : undefined) : error;
  }
}

/** Reads, or with `set` changes, the permission bits, which WASI lacks. Returns null if the host refuses. */
export function permissions(path, follow, set) {
  return call("guest.mode", { path: path.startsWith("/") ? path : `${files.cwd()}/${path}`, follow, set });
}

class Typed {
  #kind;

  constructor(kind) {
    this.#kind = kind;
  }

  isFile() {
    return this.#kind === "file";
  }

  isDirectory() {
    return this.#kind === "directory";
  }

  isSymbolicLink() {
    return this.#kind === "symlink";
  }
}

export class Dirent extends Typed {
  constructor(kind, name, parentPath) {
    super(kind);
    Object.assign(this, { name, parentPath });
  }
}

export class Stats extends Typed {
  #readMode;

  constructor({ kind, ...numbers }, path) {
    super(kind);
    Object.assign(this, numbers);
    // Asking costs a call to the host, and few programs want to know.
    this.#readMode = () => {
      const bits = permissions(path, kind !== "symlink");
      if (bits === null) throw systemError("ENOENT", "stat", path);
      return TYPE_BITS[kind] | bits;
    };
  }

  get mode() {
    return this.#readMode();
  }

  get atime() {
    return new Date(Math.round(this.atimeMs));
  }

  get mtime() {
    return new Date(Math.round(this.mtimeMs));
  }

  get ctime() {
    return new Date(Math.round(this.ctimeMs));
  }
}

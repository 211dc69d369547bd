import { loadLibrary } from "gg:boot";

const { path } = loadLibrary("path");

export const { basename, delimiter, dirname, extname, format, isAbsolute, join } = path;
export const { normalize, parse, posix, relative, resolve, sep } = path;

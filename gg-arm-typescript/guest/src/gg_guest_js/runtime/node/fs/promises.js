import * as fs from "gg:node/fs";

const later = (name) => async (...args) => fs[`${name}Sync`](...args);

export const access = later("access");
export const appendFile = later("appendFile");
export const chmod = later("chmod");
export const copyFile = later("copyFile");
export const lstat = later("lstat");
export const mkdir = later("mkdir");
export const mkdtemp = later("mkdtemp");
export const readdir = later("readdir");
export const readFile = later("readFile");
export const readlink = later("readlink");
export const realpath = later("realpath");
export const rename = later("rename");
export const rm = later("rm");
export const rmdir = later("rmdir");
export const stat = later("stat");
export const symlink = later("symlink");
export const unlink = later("unlink");
export const writeFile = later("writeFile");

import { loadLibrary } from "gg:boot";

export const { PassThrough, Readable, Transform, Writable } = loadLibrary("streams").stream;

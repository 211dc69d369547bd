import { loadLibrary } from "gg:boot";

export const { finished, pipeline } = loadLibrary("streams").stream.promises;

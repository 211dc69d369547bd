// The tables that the JDK reads from its own files, such as time zones.

import { resource } from "gg:host";

export const JAVA_HOME = "/gg/jdk";

/** Returns one of the JDK's data files, or null. */
export function dataFile(path) {
  const text = resource(path);
  return text === undefined ? null : new Int8Array(Uint8Array.fromBase64(text).buffer);
}

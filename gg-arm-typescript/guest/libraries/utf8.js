// Stands in front of @exodus/bytes/utf8.js. The engine converts well-formed text ten times faster.

import { decodeUtf8, encodeUtf8 } from "gg:native";

import * as standard from "./node_modules/@exodus/bytes/utf8.js";

// The engine marks a malformed sequence with U+FFFD, but accepts a surrogate, which starts with 0xED.
function decodeWellFormed(bytes) {
  const text = decodeUtf8(bytes);
  return text.includes("\ufffd") || bytes.includes(0xed) ? undefined : text;
}

export const utf8toString = (bytes) => decodeWellFormed(bytes) ?? standard.utf8toString(bytes);
export const utf8toStringLoose = (bytes) => decodeWellFormed(bytes) ?? standard.utf8toStringLoose(bytes);
export const utf8fromStringLoose = (text) => encodeUtf8(text.toWellFormed());

// Stands in front of @exodus/bytes/utf8.js. The engine converts well-formed text ten times faster.

import { decodeUtf8, encodeUtf8 } from "gg:native";

import * as standard from "../node_modules/@exodus/bytes/utf8.js";

export const utf8toString = (bytes) => decodeUtf8(bytes) ?? standard.utf8toString(bytes);
export const utf8toStringLoose = (bytes) => decodeUtf8(bytes) ?? standard.utf8toStringLoose(bytes);
export const utf8fromStringLoose = (text) => encodeUtf8(text.toWellFormed());

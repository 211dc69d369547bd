// Reading and writing UTF-8 a buffer at a time, where the JDK's loops would take each character in turn.
// Malformed text is always left to the JDK, which knows whether to replace it or to throw.

import { original } from "../linker.js";
import { decodeUtf8, encodeUtf8, fromChars, toChars } from "../text.js";
import { define, typeNamed } from "../types.js";

const READER = "java.io.BufferedReader";
const DECODING = "decodeArrayLoop(java.nio.ByteBuffer,java.nio.CharBuffer)";
const ENCODING = "encodeArrayLoop(java.nio.CharBuffer,java.nio.ByteBuffer)";
const PLAIN_READERS = ["java.io.InputStreamReader", "java.io.FileReader"];
const LINE_FEED = 10;
const RETURN = 13;
const MAX_BYTES_PER_CHAR = 3;

const jdk = {
  readLine: original(READER, "readLine()"),
  fill: original(READER, "fill()"),
  read: original(READER, "read1(char[],int,int)"),
  mark: original(READER, "mark(int)"),
  ready: original(READER, "ready()"),
  decode: original("sun.nio.cs.UTF_8$Decoder", DECODING),
  encode: original("sun.nio.cs.UTF_8$Encoder", ENCODING),
};

/** Takes and decodes up to `count` bytes of a heap ByteBuffer. It returns "" if they are malformed. */
function takeText(buffer, count) {
  const bytes = buffer.hb_r;
  const from = buffer.offset_n + buffer.position_n;
  let to = from + Math.min(count, buffer.limit_n - buffer.position_n);
  // The last character may be cut short, so one that is not ASCII is left for the next time.
  while (to > from && bytes[to - 1] < -64) to--;
  if (to > from && bytes[to - 1] < 0) to--;
  const text = decodeUtf8(bytes, from, to - from) ?? "";
  if (text !== "") buffer.position_n += to - from;
  return text;
}

/** Returns the next piece of what a reader holds, or null at its end. */
function readPiece({ in_r: source, cb_r: chars }) {
  const decoder = PLAIN_READERS.includes(source.$type.name) ? source.sd_r : null;
  if (decoder?.cs_r.name_r === "UTF-8" && !decoder.haveLeftoverChar_n && !decoder.closed_n) {
    const buffer = decoder.bb_r;
    if (buffer.limit_n - buffer.position_n <= MAX_BYTES_PER_CHAR + 1)
      decoder["sun.nio.cs.StreamDecoder::readBytes()"]();
    const text = takeText(buffer, Infinity);
    if (text !== "") return text;
  }
  const count = source["read(char[],int,int)"](chars, 0, chars.length);
  return count < 0 ? null : fromChars(chars, 0, count);
}

// A BufferedReader keeps what readLine has read ahead as a string, of which the part from `at` is unread.
const { prototype } = typeNamed(READER);
define(prototype, "ahead", "");
define(prototype, "at", 0);
define(prototype, "hasReturns", false);

/** Moves what was read ahead into the JDK's own buffer, which is empty then. Returns whether there was any. */
function handBack(reader) {
  if (reader.at >= reader.ahead.length) return false;
  const chars = toChars(reader.ahead.slice(reader.at));
  if (chars.length > reader.cb_r.length) reader.cb_r = chars;
  else reader.cb_r.set(chars);
  Object.assign(reader, { nextChar_n: 0, nChars_n: chars.length, ahead: "", at: 0 });
  return true;
}

function setAhead(reader, text) {
  reader.ahead = text;
  reader.at = 0;
  reader.hasReturns = text.includes("\r");
}

const LINE_END = /[\n\r]/g;

function endOfLine({ ahead, at, hasReturns }) {
  if (!hasReturns) return ahead.indexOf("\n", at);
  LINE_END.lastIndex = at;
  return LINE_END.test(ahead) ? LINE_END.lastIndex - 1 : -1;
}

function readLine() {
  if (this.in_r === null || this.markedChar_n >= 0) return jdk.readLine(this);
  if (this.nextChar_n < this.nChars_n) {
    const unread = this.cb_r.subarray(this.nextChar_n, this.nChars_n);
    if (unread.includes(LINE_FEED, 1)) return jdk.readLine(this);
    setAhead(this, fromChars(unread, 0, unread.length));
    this.nextChar_n = this.nChars_n;
  }
  for (let line = ""; ;) {
    const { ahead } = this;
    if (this.skipLF_n && this.at < ahead.length) {
      this.skipLF_n = 0;
      if (ahead.charCodeAt(this.at) === LINE_FEED) this.at++;
    }
    const end = endOfLine(this);
    if (end >= 0) {
      const rest = ahead.slice(this.at, end);
      this.at = end + 1;
      if (this.hasReturns && ahead.charCodeAt(end) === RETURN) this.skipLF_n = 1;
      return line === "" ? rest : line + rest;
    }
    line += ahead.slice(this.at);
    this.at = ahead.length;
    const piece = readPiece(this);
    if (piece === null) return line === "" ? null : line;
    setAhead(this, piece);
  }
}

export default {
  [READER]: {
    "readLine()": readLine,
    "fill()"() {
      if (!handBack(this)) jdk.fill(this);
    },
    "read1(char[],int,int)"(chars, from, count) {
      handBack(this);
      return jdk.read(this, chars, from, count);
    },
    "mark(int)"(limit) {
      if (this.in_r !== null) handBack(this);
      jdk.mark(this, limit);
    },
    "ready()"() {
      if (this.in_r === null) return jdk.ready(this);
      if (this.ahead.length - this.at > 1) return 1;
      handBack(this);
      return jdk.ready(this);
    },
  },
  "sun.nio.cs.UTF_8$Decoder": {
    [DECODING](bytes, chars) {
      const text = takeText(bytes, chars.limit_n - chars.position_n);
      chars.hb_r.set(toChars(text), chars.offset_n + chars.position_n);
      chars.position_n += text.length;
      return jdk.decode(this, bytes, chars);
    },
  },
  "sun.nio.cs.UTF_8$Encoder": {
    [ENCODING](chars, bytes) {
      for (;;) {
        const room = Math.floor((bytes.limit_n - bytes.position_n) / MAX_BYTES_PER_CHAR);
        const count = Math.min(room, chars.limit_n - chars.position_n);
        const from = chars.offset_n + chars.position_n;
        const encoded = count > 0 && encodeUtf8(fromChars(chars.hb_r, from, from + count));
        if (!encoded) return jdk.encode(this, chars, bytes);
        bytes.hb_r.set(encoded, bytes.offset_n + bytes.position_n);
        bytes.position_n += encoded.length;
        chars.position_n += count;
      }
    },
  },
};

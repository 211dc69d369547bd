// java.util.zip, on the guest's zlib.

import * as zlib from "gg:zlib";
import { customise } from "../linker.js";
import { failure } from "../throwing.js";

const [STREAM_END, NEEDS_DICTIONARY, DATA_ERROR] = [1, 2, -3];
const SYNC_FLUSH = 2;
const WINDOW_BITS = 15;
const nothing = () => {};
/** The zlib streams, by the address that the JDK holds for each. The JDK takes 0 for a closed stream. */
const streams = [undefined];

const part = (bytes, from, count) => new Uint8Array(bytes.buffer, from, count);
const windowBits = (isRaw) => (isRaw ? -WINDOW_BITS : WINDOW_BITS);
const register = (stream) => BigInt(streams.push({ adler: 1, ...stream }) - 1);

function step(address, input, output, flush) {
  const stream = streams[address];
  const result = zlib.step(stream.handle, input, output, flush);
  stream.adler = result.adler;
  stream.isStarted = true;
  return result;
}

/** Returns a step's result, in the bits of a long where the JDK looks for its parts. */
const packed = ({ status, read, written }) =>
  BigInt.asIntN(
    64,
    BigInt(read) |
      (BigInt(written) << 31n) |
      (BigInt(status === STREAM_END) << 62n) |
      (BigInt(status === NEEDS_DICTIONARY) << 63n),
  );

const shared = {
  "getAdler(long)": (address) => streams[address].adler | 0,
  "end(long)": (address) => void (streams[address] = undefined),
  "reset(long)"(address) {
    zlib.reset(Object.assign(streams[address], { adler: 1, isStarted: false }).handle);
  },
  "setDictionary(long,byte[],int,int)"(address, bytes, from, count) {
    if (zlib.setDictionary(streams[address].handle, part(bytes, from, count)) < 0)
      throw failure("java.lang.IllegalArgumentException", null);
  },
};

const checksum = (update, manyKey) => ({
  "<clinit>()": nothing,
  "update(int,int)": (value, byte) => update(value >>> 0, Uint8Array.of(byte)) | 0,
  [manyKey]: (value, bytes, from, count) => update(value >>> 0, part(bytes, from, count)) | 0,
});

const counter = () => customise("java.lang.Object", { "addElapsedTimeFrom(long)": nothing, "increment()": nothing });

export default {
  "jdk.internal.perf.PerfCounter": { "getZipFileOpenTime()": counter, "getZipFileCount()": counter },
  "java.util.zip.ZipUtils": { "loadLibrary()": nothing },
  "java.util.zip.CRC32": checksum(zlib.crc32, "updateBytes0(int,byte[],int,int)"),
  "java.util.zip.Adler32": checksum(zlib.adler32, "updateBytes(int,byte[],int,int)"),
  "java.util.zip.Inflater": {
    ...shared,
    "init(boolean)": (isRaw) => register({ handle: zlib.inflater(windowBits(isRaw)) }),
    "inflateBytesBytes(long,byte[],int,int,byte[],int,int)"(address, input, from, count, output, to, room) {
      const result = step(address, part(input, from, count), part(output, to, room), SYNC_FLUSH);
      if (result.status !== DATA_ERROR) return packed(result);
      this.inputConsumed_n = result.read;
      this.outputConsumed_n = result.written;
      throw failure("java.util.zip.DataFormatException", result.message ?? null);
    },
  },
  "java.util.zip.Deflater": {
    ...shared,
    "init(int,int,boolean)"(level, strategy, isRaw) {
      if (level < -1 || level > 9) throw failure("java.lang.IllegalArgumentException", null);
      return register({ handle: zlib.deflater(windowBits(isRaw), level, strategy), isRaw, level, strategy });
    },
    "deflateBytesBytes(long,byte[],int,int,byte[],int,int,int,int)"(
      address,
      input,
      from,
      count,
      output,
      to,
      room,
      flush,
    ) {
      const stream = streams[address];
      const { level_n: level, strategy_n: strategy } = this;
      // A new level or strategy takes effect at the start of a stream.
      if (!stream.isStarted && (stream.level !== level || stream.strategy !== strategy))
        Object.assign(stream, { handle: zlib.deflater(windowBits(stream.isRaw), level, strategy), level, strategy });
      return packed(step(address, part(input, from, count), part(output, to, room), flush));
    },
  },
};

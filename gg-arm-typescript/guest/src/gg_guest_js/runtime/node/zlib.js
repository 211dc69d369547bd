// node:zlib's gzip and deflate formats.

import { loadLibrary } from "gg:boot";
import { fromBytes, toBytes } from "gg:text";
import * as native from "gg:zlib";

// zlib chooses a format by the number of window bits.
const [ZLIB, RAW, GZIP, EITHER] = [15, -15, 31, 47];
const [NO_FLUSH, FINISH] = [0, 4];
const [STREAM_END, NEED_DICTIONARY, DATA_ERROR, BUFFER_ERROR] = [1, 2, -3, -5];
const CODES = { [NEED_DICTIONARY]: "Z_NEED_DICT", [DATA_ERROR]: "Z_DATA_ERROR", [BUFFER_ERROR]: "Z_BUF_ERROR" };
const CHUNK_BYTES = 64 << 10;

export const constants = { Z_NO_COMPRESSION: 0, Z_BEST_SPEED: 1, Z_BEST_COMPRESSION: 9, Z_DEFAULT_COMPRESSION: -1 };

const failure = (message, errno) => Object.assign(new Error(message), { errno, code: CODES[errno] });

/** Returns a generator function that takes each piece of the input, and yields the output so far. */
function converter(handle, readsMembers) {
  let hasEnded = false;
  return function* (input, isLast) {
    for (;;) {
      // A gzip file may hold several members, one after another, and then padding of zeros.
      if (hasEnded && !(readsMembers && input[0])) return;
      if (hasEnded) native.reset(handle);
      const output = new Uint8Array(CHUNK_BYTES);
      const { status, read, written, message } = native.step(handle, input, output, isLast ? FINISH : NO_FLUSH);
      if (status === NEED_DICTIONARY || (status < 0 && status !== BUFFER_ERROR)) throw failure(message ?? "Missing dictionary", status);
      if (written) yield output.subarray(0, written);
      input = input.subarray(read);
      hasEnded = status === STREAM_END;
      if (hasEnded || written === output.length) continue;
      if (isLast) throw failure("unexpected end of file", BUFFER_ERROR);
      return;
    }
  };
}

const deflating = (format) => ({ level = -1 } = {}) => converter(native.deflater(format, level, 0), false);
const inflating = (format) => () => converter(native.inflater(format), format >= GZIP);

const atOnce = (start) => (data, options) => {
  const chunks = [...start(options)(toBytes(data), true)];
  const whole = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  chunks.reduce((offset, chunk) => (whole.set(chunk, offset), offset + chunk.length), 0);
  return fromBytes(whole);
};

const asStream = (start) => (options) => {
  const convert = start(options);
  function pass(stream, input, isLast, done) {
    try {
      for (const chunk of convert(toBytes(input), isLast)) stream.push(fromBytes(chunk));
    } catch (error) {
      return done(error);
    }
    done();
  }
  return new (loadLibrary("streams").stream.Transform)({
    transform(chunk, _, done) {
      pass(this, chunk, false, done);
    },
    flush(done) {
      pass(this, "", true, done);
    },
  });
};

const withCallback = (convert) => (...args) => {
  const callback = args.pop();
  setImmediate(() => {
    let result;
    try {
      result = convert(...args);
    } catch (error) {
      return callback(error);
    }
    callback(null, result);
  });
};

export const gzipSync = atOnce(deflating(GZIP));
export const gunzipSync = atOnce(inflating(GZIP));
export const deflateSync = atOnce(deflating(ZLIB));
export const inflateSync = atOnce(inflating(ZLIB));
export const deflateRawSync = atOnce(deflating(RAW));
export const inflateRawSync = atOnce(inflating(RAW));
export const unzipSync = atOnce(inflating(EITHER));
export const gzip = withCallback(gzipSync);
export const gunzip = withCallback(gunzipSync);
export const createGzip = asStream(deflating(GZIP));
export const createGunzip = asStream(inflating(GZIP));
export const crc32 = (data, value = 0) => native.crc32(value, toBytes(data));

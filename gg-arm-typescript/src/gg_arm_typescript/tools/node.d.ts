// The part of Node's library that gg-guest-js has. tsc rejects whatever is not declared here.

type BufferEncoding = "ascii" | "base64" | "base64url" | "binary" | "hex" | "latin1" | "ucs2" | "utf-8" | "utf8" | "utf-16le" | "utf16le";
type BinaryLike = string | ArrayBufferView;

type BufferNumber = "Int8" | "UInt8" | `${"Int16" | "UInt16" | "Int32" | "UInt32" | "Float" | "Double"}${"BE" | "LE"}`;
type BufferBigInt = `Big${"Int" | "UInt"}64${"BE" | "LE"}`;
type BufferAccessors = Record<`read${BufferNumber}`, (offset?: number) => number> &
  Record<`write${BufferNumber}`, (value: number, offset?: number) => number> &
  Record<`read${BufferBigInt}`, (offset?: number) => bigint> &
  Record<`write${BufferBigInt}`, (value: bigint, offset?: number) => number>;

interface Buffer extends Uint8Array<ArrayBuffer>, BufferAccessors {
  toString(encoding?: BufferEncoding, start?: number, end?: number): string;
  toJSON(): { type: "Buffer"; data: number[] };
  write(text: string, encoding?: BufferEncoding): number;
  write(text: string, offset: number, encoding?: BufferEncoding): number;
  equals(other: Uint8Array): boolean;
  compare(other: Uint8Array): -1 | 0 | 1;
  copy(target: Buffer, targetStart?: number, start?: number, end?: number): number;
  slice(start?: number, end?: number): Buffer;
  subarray(start?: number, end?: number): Buffer;
  indexOf(value: string | number | Buffer, start?: number): number;
  lastIndexOf(value: string | number | Buffer, start?: number): number;
  includes(value: string | number | Buffer, start?: number): boolean;
}

declare var Buffer: {
  readonly prototype: Buffer;
  [Symbol.hasInstance](value: unknown): value is Buffer;
  from(text: string, encoding?: BufferEncoding): Buffer;
  from(buffer: ArrayBufferLike, offset?: number, length?: number): Buffer;
  from(data: ArrayLike<number> | string): Buffer;
  alloc(size: number, fill?: string | number, encoding?: BufferEncoding): Buffer;
  allocUnsafe(size: number): Buffer;
  byteLength(data: BinaryLike | ArrayBufferLike, encoding?: BufferEncoding): number;
  concat(list: readonly Uint8Array[], length?: number): Buffer;
  compare(first: Uint8Array, second: Uint8Array): -1 | 0 | 1;
  isBuffer(value: unknown): value is Buffer;
};

declare module "node:buffer" {
  export const Buffer: typeof globalThis.Buffer;
  export type Buffer = globalThis.Buffer;
}

declare module "node:crypto" {
  export interface Hmac {
    update(data: BinaryLike, encoding?: BufferEncoding): this;
    digest(): Buffer;
    digest(encoding: BufferEncoding): string;
  }
  export interface Hash extends Hmac {
    copy(): Hash;
  }
  export function createHash(algorithm: string): Hash;
  export function createHmac(algorithm: string, key: BinaryLike): Hmac;
  export function getHashes(): string[];
  export function hash(algorithm: string, data: BinaryLike, encoding?: BufferEncoding): string;
  export function randomBytes(size: number): Buffer;
  export const getRandomValues: typeof crypto.getRandomValues;
  export const randomUUID: typeof crypto.randomUUID;
}

declare module "node:events" {
  export class EventEmitter {
    on(event: string | symbol, listener: (...args: any[]) => void): this;
    once(event: string | symbol, listener: (...args: any[]) => void): this;
    off(event: string | symbol, listener: (...args: any[]) => void): this;
    emit(event: string | symbol, ...args: any[]): boolean;
    listenerCount(event: string | symbol): number;
    removeAllListeners(event?: string | symbol): this;
  }
  export function once(emitter: EventEmitter, event: string | symbol): Promise<any[]>;
  export default EventEmitter;
}

declare module "node:fs" {
  import { Readable, Writable } from "node:stream";

  export * as promises from "node:fs/promises";
  export const constants: { F_OK: number; R_OK: number; W_OK: number; X_OK: number };

  export type ReadStream = Readable;
  export type WriteStream = Writable;
  export type TextOptions = BufferEncoding | { encoding: BufferEncoding };
  export type WriteOptions = BufferEncoding | { encoding?: BufferEncoding; flag?: string; mode?: number };
  export type NameOptions = "utf8" | "utf-8" | { encoding?: "utf8" | "utf-8"; recursive?: boolean; withFileTypes?: false };
  export type EntryOptions = { recursive?: boolean; withFileTypes: true };

  export class Dirent {
    private constructor();
    name: string;
    parentPath: string;
    isFile(): boolean;
    isDirectory(): boolean;
    isSymbolicLink(): boolean;
  }
  export class Stats {
    private constructor();
    size: number;
    mode: number;
    dev: number;
    ino: number;
    nlink: number;
    atimeMs: number;
    ctimeMs: number;
    mtimeMs: number;
    atime: Date;
    ctime: Date;
    mtime: Date;
    isFile(): boolean;
    isDirectory(): boolean;
    isSymbolicLink(): boolean;
  }

  export function accessSync(path: string, mode?: number): void;
  export function appendFileSync(path: string, data: BinaryLike, options?: WriteOptions): void;
  export function chmodSync(path: string, mode: number): void;
  export function closeSync(descriptor: number): void;
  export function copyFileSync(source: string, destination: string): void;
  export function createReadStream(
    path: string,
    options?: BufferEncoding | { encoding?: BufferEncoding; start?: number; end?: number; highWaterMark?: number },
  ): ReadStream;
  export function createWriteStream(path: string, options?: BufferEncoding | { encoding?: BufferEncoding; flags?: string }): WriteStream;
  export function existsSync(path: string): boolean;
  export function fstatSync(descriptor: number): Stats;
  export function lstatSync(path: string): Stats;
  export function lstatSync(path: string, options: { throwIfNoEntry: false }): Stats | undefined;
  export function mkdirSync(path: string, options?: { recursive?: boolean }): void;
  export function mkdtempSync(prefix: string): string;
  export function openSync(path: string, flags?: string, mode?: number): number;
  export function readdirSync(path: string, options?: NameOptions): string[];
  export function readdirSync(path: string, options: EntryOptions): Dirent[];
  export function readFileSync(path: string): Buffer;
  export function readFileSync(path: string, options: TextOptions): string;
  export function readlinkSync(path: string): string;
  export function readSync(descriptor: number, buffer: ArrayBufferView, offset?: number, length?: number, position?: number | null): number;
  export function realpathSync(path: string): string;
  export function renameSync(path: string, destination: string): void;
  export function rmdirSync(path: string): void;
  export function rmSync(path: string, options?: { force?: boolean; recursive?: boolean }): void;
  export function statSync(path: string): Stats;
  export function statSync(path: string, options: { throwIfNoEntry: false }): Stats | undefined;
  export function symlinkSync(target: string, path: string): void;
  export function unlinkSync(path: string): void;
  export function writeFileSync(path: string, data: BinaryLike, options?: WriteOptions): void;
  export function writeSync(descriptor: number, data: BinaryLike): number;
}

declare module "node:fs/promises" {
  import * as fs from "node:fs";

  type Later<Sync extends (...args: any[]) => unknown> = (...args: Parameters<Sync>) => Promise<ReturnType<Sync>>;

  export const access: Later<typeof fs.accessSync>;
  export const appendFile: Later<typeof fs.appendFileSync>;
  export const chmod: Later<typeof fs.chmodSync>;
  export const copyFile: Later<typeof fs.copyFileSync>;
  export const mkdir: Later<typeof fs.mkdirSync>;
  export const mkdtemp: Later<typeof fs.mkdtempSync>;
  export const readlink: Later<typeof fs.readlinkSync>;
  export const realpath: Later<typeof fs.realpathSync>;
  export const rename: Later<typeof fs.renameSync>;
  export const rm: Later<typeof fs.rmSync>;
  export const rmdir: Later<typeof fs.rmdirSync>;
  export const symlink: Later<typeof fs.symlinkSync>;
  export const unlink: Later<typeof fs.unlinkSync>;
  export const writeFile: Later<typeof fs.writeFileSync>;
  export function lstat(path: string): Promise<fs.Stats>;
  export function stat(path: string): Promise<fs.Stats>;
  export function readdir(path: string, options?: fs.NameOptions): Promise<string[]>;
  export function readdir(path: string, options: fs.EntryOptions): Promise<fs.Dirent[]>;
  export function readFile(path: string): Promise<Buffer>;
  export function readFile(path: string, options: fs.TextOptions): Promise<string>;
}

declare module "node:os" {
  export const EOL: string;
  export function tmpdir(): string;
}

declare module "node:path" {
  export interface ParsedPath {
    root: string;
    dir: string;
    base: string;
    ext: string;
    name: string;
  }
  export const delimiter: ":";
  export const sep: "/";
  export const posix: typeof import("node:path");
  export function basename(path: string, suffix?: string): string;
  export function dirname(path: string): string;
  export function extname(path: string): string;
  export function format(parts: Partial<ParsedPath>): string;
  export function isAbsolute(path: string): boolean;
  export function join(...paths: string[]): string;
  export function normalize(path: string): string;
  export function parse(path: string): ParsedPath;
  export function relative(from: string, to: string): string;
  export function resolve(...paths: string[]): string;
}

declare module "node:process" {
  const whole: typeof process;
  export default whole;
  export const argv: typeof process.argv;
  export const cwd: typeof process.cwd;
  export const env: typeof process.env;
  export const exit: typeof process.exit;
  export const nextTick: typeof process.nextTick;
  export const stderr: typeof process.stderr;
  export const stdout: typeof process.stdout;
}

declare module "node:readline" {
  import { EventEmitter } from "node:events";
  import { Readable } from "node:stream";

  export interface Interface extends EventEmitter, AsyncIterable<string> {
    on(event: "line", listener: (line: string) => void): this;
    on(event: string | symbol, listener: (...args: any[]) => void): this;
    close(): void;
  }
  export function createInterface(options: { input: Readable; crlfDelay?: number; terminal?: false }): Interface;
}

declare module "node:stream" {
  import { EventEmitter } from "node:events";

  type Done = (error?: Error | null, data?: any) => void;
  type Options = { objectMode?: boolean; highWaterMark?: number };

  export class Readable extends EventEmitter {
    constructor(options?: Options & { read?(this: Readable, size: number): void });
    static from(source: Iterable<any> | AsyncIterable<any>, options?: Options): Readable;
    push(chunk: any): boolean;
    pipe<Destination extends Writable>(destination: Destination): Destination;
    setEncoding(encoding: BufferEncoding): this;
    pause(): this;
    resume(): this;
    destroy(error?: Error): this;
    [Symbol.asyncIterator](): AsyncIterableIterator<any>;
  }
  export class Writable extends EventEmitter {
    constructor(options?: Options & { write?(chunk: any, encoding: string, done: Done): void });
    write(chunk: any, done?: Done): boolean;
    end(done?: () => void): this;
    end(chunk: any, done?: () => void): this;
    destroy(error?: Error): this;
  }
  export interface Transform extends Pick<Writable, "write"> {}
  export class Transform extends Readable {
    constructor(
      options?: Options & {
        transform?(this: Transform, chunk: any, encoding: string, done: Done): void;
        flush?(this: Transform, done: Done): void;
      },
    );
    end(done?: () => void): this;
    end(chunk: any, done?: () => void): this;
  }
  export class PassThrough extends Transform {}
}

declare module "node:stream/promises" {
  import { Readable, Writable } from "node:stream";

  export function finished(stream: Readable | Writable): Promise<void>;
  export function pipeline(
    source: Iterable<any> | AsyncIterable<any>,
    ...steps: (Writable | ((source: AsyncIterable<any>) => unknown))[]
  ): Promise<void>;
}

declare module "node:url" {
  export import URL = globalThis.URL;
  export import URLSearchParams = globalThis.URLSearchParams;
}

declare module "node:util" {
  export import TextDecoder = globalThis.TextDecoder;
  export import TextEncoder = globalThis.TextEncoder;
  export function promisify<Argument, Result>(
    action: (argument: Argument, callback: (error: any, result: Result) => void) => void,
  ): (argument: Argument) => Promise<Result>;
  export function promisify(action: Function): (...args: any[]) => Promise<any>;
  export function format(...values: unknown[]): string;
  export function inspect(
    value: unknown,
    options?: { depth?: number | null; colors?: boolean; compact?: boolean | number; breakLength?: number; maxArrayLength?: number | null; sorted?: boolean },
  ): string;
}

declare module "node:zlib" {
  import { Transform } from "node:stream";

  type Compress = (data: BinaryLike | ArrayBuffer, options?: { level?: number }) => Buffer;
  type Decompress = (data: ArrayBufferView | ArrayBuffer) => Buffer;

  export const constants: Record<"Z_NO_COMPRESSION" | "Z_BEST_SPEED" | "Z_BEST_COMPRESSION" | "Z_DEFAULT_COMPRESSION", number>;
  export const deflateRawSync: Compress, deflateSync: Compress, gzipSync: Compress;
  export const gunzipSync: Decompress, inflateRawSync: Decompress, inflateSync: Decompress, unzipSync: Decompress;
  export function gzip(data: BinaryLike, callback: (error: Error | null, result: Buffer) => void): void;
  export function gunzip(data: ArrayBufferView, callback: (error: Error | null, result: Buffer) => void): void;
  export function createGzip(options?: { level?: number }): Transform;
  export function createGunzip(): Transform;
  export function crc32(data: BinaryLike, value?: number): number;
}

// Each module also has its name without the prefix.
declare module "buffer" { export * from "node:buffer"; }
declare module "crypto" { export * from "node:crypto"; }
declare module "events" { export * from "node:events"; export { default } from "node:events"; }
declare module "fs" { export * from "node:fs"; }
declare module "fs/promises" { export * from "node:fs/promises"; }
declare module "os" { export * from "node:os"; }
declare module "path" { export * from "node:path"; }
declare module "process" { export * from "node:process"; export { default } from "node:process"; }
declare module "readline" { export * from "node:readline"; }
declare module "stream" { export * from "node:stream"; }
declare module "stream/promises" { export * from "node:stream/promises"; }
declare module "url" { export * from "node:url"; }
declare module "util" { export * from "node:util"; }
declare module "zlib" { export * from "node:zlib"; }

// node:crypto's hashes and random values.

import * as native from "gg:hash";
import { fromBytes, toBytes } from "gg:text";

class Hash {
  #name;
  #state;

  constructor(name, state) {
    this.#name = name;
    this.#state = state;
  }

  #unfinished() {
    if (!this.#state) throw Object.assign(new Error("Digest already called"), { code: "ERR_CRYPTO_HASH_FINALIZED" });
    return this.#state;
  }

  update(data, encoding) {
    native.update(this.#name, this.#unfinished(), toBytes(data, encoding));
    return this;
  }

  copy() {
    return new Hash(this.#name, this.#unfinished().slice());
  }

  digest(encoding) {
    const bytes = native.digest(this.#name, this.#unfinished());
    this.#state = undefined;
    return fromBytes(bytes, encoding);
  }
}

export const getHashes = () => ["md5", "sha1", "sha224", "sha256", "sha384", "sha512"];

export function createHash(algorithm) {
  const name = algorithm.toLowerCase().replace("sha-", "sha");
  const state = native.start(name);
  if (!state) throw new Error(`Digest method not supported. This runtime has ${getHashes().join(", ")}.`);
  return new Hash(name, state);
}

export const hash = (algorithm, data, encoding = "hex") => createHash(algorithm).update(data).digest(encoding);

export function createHmac(algorithm, key) {
  const block = new Uint8Array(/384|512/.test(algorithm) ? 128 : 64);
  block.set(toBytes(key).length > block.length ? createHash(algorithm).update(key).digest() : toBytes(key));
  const keyed = (pad) => createHash(algorithm).update(block.map((byte) => byte ^ pad));
  const inner = keyed(0x36);
  return {
    update(data, encoding) {
      inner.update(data, encoding);
      return this;
    },
    digest: (encoding) => keyed(0x5c).update(inner.digest()).digest(encoding),
  };
}

export const { getRandomValues, randomUUID } = crypto;
export const randomBytes = (size) => fromBytes(getRandomValues(new Uint8Array(size)));

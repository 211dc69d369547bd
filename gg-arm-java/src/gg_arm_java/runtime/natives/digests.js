// Digests and randomness, without the security providers that the JDK reaches them through.

import * as hash from "gg:hash";
import { create, original } from "../linker.js";
import { failure } from "../throwing.js";

const DIGESTS = {
  __proto__: null,
  MD2: "MD2",
  MD5: "MD5",
  SHA: "SHA",
  SHA1: "SHA",
  SHA224: "SHA2$SHA224",
  SHA256: "SHA2$SHA256",
  SHA384: "SHA5$SHA384",
  SHA512: "SHA5$SHA512",
  "SHA512/224": "SHA5$SHA512_224",
  "SHA512/256": "SHA5$SHA512_256",
  SHA3224: "SHA3$SHA224",
  SHA3256: "SHA3$SHA256",
  SHA3384: "SHA3$SHA384",
  SHA3512: "SHA3$SHA512",
  SHAKE128256: "SHA3$SHAKE128Hash",
  SHAKE256512: "SHA3$SHAKE256Hash",
};
const RANDOM_BYTES_AT_ONCE = 65536;
/** The guest's names for the digests that it has in C. The rest run as the JDK's own code. */
const BUILT_IN = {
  MD5: "md5",
  "SHA-1": "sha1",
  "SHA-224": "sha224",
  "SHA-256": "sha256",
  "SHA-384": "sha384",
  "SHA-512": "sha512",
};
const BASE = "sun.security.provider.DigestBase";

/**
 * Returns one of DigestBase's methods. For a digest that is built in, `act` gets the digest and the guest's name
 * for it.
 */
function builtIn(key, act) {
  const jdk = original(BASE, key);
  return {
    [key](...values) {
      const name = BUILT_IN[this.algorithm_r];
      if (!name) return jdk(this, ...values);
      this.hashState ??= hash.start(name);
      return act(this, name, ...values);
    },
  };
}

const jdkClone = original(BASE, "clone()");

export default {
  "java.security.MessageDigest": {
    "<clinit>()"() {},
    "getInstance(String)"(algorithm) {
      const name = DIGESTS[algorithm.toUpperCase().replace("-", "")];
      if (!name) throw failure("java.security.NoSuchAlgorithmException", `${algorithm} MessageDigest not available`);
      const parameters = "java.security.MessageDigestSpi,String,java.security.Provider";
      const digest = create(`sun.security.provider.${name}`);
      return create("java.security.MessageDigest$Delegate$CloneableDelegate", parameters, digest, algorithm, null);
    },
  },
  "java.security.SecureRandom": {
    "<init>()"() {
      return this;
    },
    "getInstanceStrong()": () => create("java.security.SecureRandom"),
    "setSeed(long)"() {},
    "nextBytes(byte[])"(bytes) {
      for (let at = 0; at < bytes.length; at += RANDOM_BYTES_AT_ONCE)
        crypto.getRandomValues(bytes.subarray(at, at + RANDOM_BYTES_AT_ONCE));
    },
  },
  [BASE]: {
    ...builtIn("engineUpdate(byte[],int,int)", (digest, name, bytes, from, count) => {
      hash.update(name, digest.hashState, new Uint8Array(bytes.buffer, from, count));
    }),
    ...builtIn("engineDigest(byte[],int,int)", (digest, name, bytes, at, room) => {
      const length = digest.digestLength_n;
      if (room < length)
        throw failure(
          "java.security.DigestException",
          `Length must be at least ${length} for ${digest.algorithm_r}digests`,
        );
      bytes.set(hash.digest(name, digest.hashState), at);
      digest.hashState = undefined;
      return length;
    }),
    ...builtIn("engineReset()", (digest) => void (digest.hashState = undefined)),
    ...builtIn("clone()", (digest) => Object.assign(jdkClone(digest), { hashState: digest.hashState.slice() })),
  },
};

// The module "gg:hash": the hash functions of digests.zig.

#include <string.h>

#include "guest.h"

typedef struct {
  const char *name;
  size_t state_size, digest_size;
  void (*start)(uint8_t *state);
  void (*update)(uint8_t *state, const uint8_t *bytes, size_t length);
  void (*digest)(uint8_t *state, uint8_t *out);
} Algorithm;

// The last entry has no name.
extern const Algorithm algorithms[];

static const Algorithm *find(JSContext *ctx, JSValueConst value) {
  const char *name = JS_IsString(value) ? JS_ToCString(ctx, value) : NULL;
  const Algorithm *found = algorithms;
  while (found->name && (!name || strcmp(found->name, name))) found++;
  JS_FreeCString(ctx, name);
  return found;
}

static uint8_t *state_of(JSContext *ctx, const Algorithm *algorithm, JSValueConst value) {
  size_t size;
  uint8_t *state = JS_GetUint8Array(ctx, &size, value);
  if (!state || (algorithm->name && size == algorithm->state_size)) return state;
  JS_ThrowTypeError(ctx, "not a state of this hash function");
  return NULL;
}

NATIVE(hash_start) {
  const Algorithm *algorithm = find(ctx, argv[0]);
  if (!algorithm->name) return JS_UNDEFINED;
  uint8_t state[algorithm->state_size];
  algorithm->start(state);
  return JS_NewUint8ArrayCopy(ctx, state, sizeof state);
}

NATIVE(hash_update) {
  const Algorithm *algorithm = find(ctx, argv[0]);
  size_t length;
  uint8_t *state = state_of(ctx, algorithm, argv[1]);
  const uint8_t *bytes = state ? JS_GetUint8Array(ctx, &length, argv[2]) : NULL;
  if (!bytes) return JS_EXCEPTION;
  algorithm->update(state, bytes, length);
  return JS_UNDEFINED;
}

NATIVE(hash_digest) {
  const Algorithm *algorithm = find(ctx, argv[0]);
  uint8_t *state = state_of(ctx, algorithm, argv[1]);
  if (!state) return JS_EXCEPTION;
  uint8_t digest[algorithm->digest_size];
  algorithm->digest(state, digest);
  return JS_NewUint8ArrayCopy(ctx, digest, sizeof digest);
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("start", 1, hash_start),
    JS_CFUNC_DEF("update", 3, hash_update),
    JS_CFUNC_DEF("digest", 2, hash_digest),
};
NATIVE_MODULE(hash, functions)

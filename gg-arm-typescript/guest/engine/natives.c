// The module "gg:native": what the runtime's JavaScript cannot do for itself. Also the module loader.

#include <stdint.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "cutils.h"
#include "guest.h"

// Sends one call across the membrane, and returns the parsed reply.
static JSValue cross(JSContext *ctx, const char *operation, JSValueConst json) {
  size_t length;
  const char *text = JS_ToCStringLen(ctx, &length, json);
  if (!text) return JS_EXCEPTION;
  length = gg_call(operation, strlen(operation), text, length);
  JS_FreeCString(ctx, text);

  char *reply = js_malloc(ctx, length + 1);
  if (!reply) return JS_EXCEPTION;
  gg_take(reply);
  reply[length] = '\0';
  JSValue parsed = JS_ParseJSON(ctx, reply, length, "gg:reply");
  js_free(ctx, reply);
  return parsed;
}

JSValue ask_host(JSContext *ctx, const char *operation, const char *name) {
  JSValue request = JS_NewObjectProto(ctx, JS_NULL);
  JS_SetPropertyStr(ctx, request, "name", JS_NewString(ctx, name));
  JSValue json = JS_JSONStringify(ctx, request, JS_UNDEFINED, JS_UNDEFINED);
  JSValue reply = JS_IsException(json) ? json : cross(ctx, operation, json);
  JSValue text = JS_IsException(reply) ? reply : JS_GetPropertyStr(ctx, reply, "ok");
  JS_FreeValue(ctx, request);
  JS_FreeValue(ctx, json);
  JS_FreeValue(ctx, reply);
  return text;
}

static JSValue fetch_resource(JSContext *ctx, const char *name) {
  JSValue text = ask_host(ctx, "guest.resource", name);
  return JS_IsNull(text) ? JS_UNDEFINED : text;
}

static JSValue compile_module(JSContext *ctx, const char *name) {
  JSValue text = fetch_resource(ctx, name);
  if (JS_IsException(text)) return text;
  if (!JS_IsString(text)) return JS_ThrowReferenceError(ctx, "could not load module '%s'", name);
  size_t length;
  const char *source = JS_ToCStringLen(ctx, &length, text);
  JS_FreeValue(ctx, text);
  if (!source) return JS_EXCEPTION;
  JSValue module =
      JS_Eval(ctx, source, length, name, JS_EVAL_TYPE_MODULE | JS_EVAL_FLAG_COMPILE_ONLY);
  JS_FreeCString(ctx, source);
  return module;
}

JSModuleDef *load_module(JSContext *ctx, const char *name, void *opaque) {
  JSValue module = compile_module(ctx, name);
  if (JS_IsException(module)) return NULL;
  JS_FreeValue(ctx, module);  // the context keeps it
  return JS_VALUE_GET_PTR(module);
}

// Evaluates a compiled module, and returns its namespace.
static JSValue evaluate(JSContext *ctx, JSValue module) {
  if (JS_IsException(module)) return module;
  JSValue promise = JS_EvalFunction(ctx, module);
  if (JS_IsException(promise)) return promise;
  JSValue result = JS_PromiseState(ctx, promise) == JS_PROMISE_REJECTED
                       ? JS_Throw(ctx, JS_PromiseResult(ctx, promise))
                       : JS_GetModuleNamespace(ctx, JS_VALUE_GET_PTR(module));
  JS_FreeValue(ctx, promise);
  return result;
}

JSValue import_now(JSContext *ctx, const char *name) {
  return evaluate(ctx, compile_module(ctx, name));
}

static JSValue to_bytecode(JSContext *ctx, const char *name) {
  JSValue module = compile_module(ctx, name);
  if (JS_IsException(module)) return module;
  size_t length;
  uint8_t *bytes =
      JS_WriteObject(ctx, &length, module, JS_WRITE_OBJ_BYTECODE | JS_WRITE_OBJ_STRIP_SOURCE);
  JSValue result = bytes ? JS_NewUint8ArrayCopy(ctx, bytes, length) : JS_EXCEPTION;
  js_free(ctx, bytes);
  return result;
}

static JSValue with_name(JSContext *ctx, JSValueConst value,
                         JSValue (*use)(JSContext *, const char *)) {
  const char *name = JS_ToCString(ctx, value);
  if (!name) return JS_EXCEPTION;
  JSValue result = use(ctx, name);
  JS_FreeCString(ctx, name);
  return result;
}

NATIVE(native_resource) { return with_name(ctx, argv[0], fetch_resource); }
NATIVE(native_import_now) { return with_name(ctx, argv[0], import_now); }
NATIVE(native_to_bytecode) { return with_name(ctx, argv[0], to_bytecode); }

NATIVE(native_import_bytecode) {
  size_t length;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  JSValue module = bytes ? JS_ReadObject(ctx, bytes, length, JS_READ_OBJ_BYTECODE) : JS_EXCEPTION;
  if (JS_IsException(module) || JS_ResolveModule(ctx, module)) return JS_EXCEPTION;
  return evaluate(ctx, module);
}

NATIVE(native_send) {
  const char *operation = JS_ToCString(ctx, argv[0]);
  if (!operation) return JS_EXCEPTION;
  JSValue reply = cross(ctx, operation, argv[1]);
  JS_FreeCString(ctx, operation);
  return reply;
}

NATIVE(native_write) {
  int32_t descriptor;
  size_t length;
  if (JS_ToInt32(ctx, &descriptor, argv[0])) return JS_EXCEPTION;
  const char *text = JS_ToCStringLen(ctx, &length, argv[1]);
  if (!text) return JS_EXCEPTION;
  for (size_t done = 0; done < length;) {
    ssize_t written = write(descriptor, text + done, length - done);
    if (written <= 0) break;
    done += written;
  }
  JS_FreeCString(ctx, text);
  return JS_UNDEFINED;
}

NATIVE(native_exit) {
  int32_t status;
  if (JS_ToInt32(ctx, &status, argv[0])) return JS_EXCEPTION;
  _exit(status);
}

NATIVE(native_sleep) {
  double milliseconds;
  if (JS_ToFloat64(ctx, &milliseconds, argv[0])) return JS_EXCEPTION;
  if (!(milliseconds > 0)) return JS_UNDEFINED;
  int64_t nanoseconds = milliseconds < 1e12 ? milliseconds * 1e6 : 1e18;
  nanosleep(&(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL);
  return JS_UNDEFINED;
}

NATIVE(native_fill_random) {
  size_t length;
  uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[0]);
  if (!bytes) return JS_EXCEPTION;
  for (size_t done = 0; done < length; done += 256)  // the most that getentropy gives at once
    if (getentropy(bytes + done, length - done < 256 ? length - done : 256))
      return JS_ThrowInternalError(ctx, "no source of randomness");
  return JS_UNDEFINED;
}

NATIVE(native_encode_utf8) {
  size_t length;
  const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
  if (!text) return JS_EXCEPTION;
  JSValue bytes = JS_NewUint8ArrayCopy(ctx, (const uint8_t *)text, length);
  JS_FreeCString(ctx, text);
  return bytes;
}

// The engine's own check lets an encoded surrogate through.
static bool is_utf8(const char *text, size_t length) {
  size_t characters;
  int kind = utf8_scan(text, length, &characters);
  if (kind & UTF8_HAS_ERRORS) return false;
  if (kind != UTF8_PLAIN_ASCII)
    for (size_t index = 1; index < length; index++)
      if (text[index - 1] == '\xed' && (uint8_t)text[index] >= 0xa0) return false;
  return true;
}

NATIVE(native_decode_utf8) {
  size_t length;
  const char *text = (const char *)JS_GetUint8Array(ctx, &length, argv[0]);
  if (!text) return JS_EXCEPTION;
  return is_utf8(text, length) ? JS_NewStringLen(ctx, text, length) : JS_UNDEFINED;
}

NATIVE(native_same_string) {
  bool is_same = JS_IsString(argv[0]) && JS_IsString(argv[1]) &&
                 JS_VALUE_GET_PTR(argv[0]) == JS_VALUE_GET_PTR(argv[1]);
  return JS_NewBool(ctx, is_same);
}

NATIVE(native_promise_state) { return JS_NewInt32(ctx, JS_PromiseState(ctx, argv[0])); }
NATIVE(native_promise_result) { return JS_PromiseResult(ctx, argv[0]); }
NATIVE(native_heap_was_exhausted) { return JS_NewBool(ctx, heap_was_exhausted); }

// The latest thrown value that was not an Error, and an Error made at its `throw` statement.
static JSValue last_thrown = JS_UNINITIALIZED, last_throw_site = JS_UNDEFINED;

void gg_note_throw(JSContext *ctx, JSValueConst value) {
  if (JS_IsError(value)) return;
  JS_FreeValue(ctx, last_thrown);
  JS_FreeValue(ctx, last_throw_site);
  last_thrown = JS_DupValue(ctx, value);
  last_throw_site = JS_NewError(ctx);
}

NATIVE(native_throw_site) {
  bool known = JS_IsSameValue(ctx, argv[0], last_thrown) && JS_IsError(last_throw_site);
  return known ? JS_DupValue(ctx, last_throw_site) : JS_UNDEFINED;
}

static const JSCFunctionListEntry natives[] = {
    JS_CFUNC_DEF("send", 2, native_send),
    JS_CFUNC_DEF("resource", 1, native_resource),
    JS_CFUNC_DEF("importNow", 1, native_import_now),
    JS_CFUNC_DEF("toBytecode", 1, native_to_bytecode),
    JS_CFUNC_DEF("importBytecode", 1, native_import_bytecode),
    JS_CFUNC_DEF("write", 2, native_write),
    JS_CFUNC_DEF("exit", 1, native_exit),
    JS_CFUNC_DEF("sleep", 1, native_sleep),
    JS_CFUNC_DEF("fillRandom", 1, native_fill_random),
    JS_CFUNC_DEF("encodeUtf8", 1, native_encode_utf8),
    JS_CFUNC_DEF("decodeUtf8", 1, native_decode_utf8),
    JS_CFUNC_DEF("sameString", 2, native_same_string),
    JS_CFUNC_DEF("promiseState", 1, native_promise_state),
    JS_CFUNC_DEF("promiseResult", 1, native_promise_result),
    JS_CFUNC_DEF("heapWasExhausted", 0, native_heap_was_exhausted),
    JS_CFUNC_DEF("throwSite", 1, native_throw_site),
};
NATIVE_MODULE(native, natives)

// The module "gg:zlib": zlib-ng's streams and checksums.

#include "guest.h"
#include "zlib-ng.h"

typedef struct {
  zng_stream z;
  bool inflates;
} Stream;

static JSClassID stream_class;

static void *allocate(void *runtime, unsigned count, unsigned size) {
  return js_calloc_rt(runtime, count, size);
}

static void release(void *runtime, void *data) { js_free_rt(runtime, data); }

static void finalize(JSRuntime *runtime, JSValueConst handle) {
  Stream *stream = JS_GetOpaque(handle, stream_class);
  if (stream) (stream->inflates ? zng_inflateEnd : zng_deflateEnd)(&stream->z);
  js_free_rt(runtime, stream);
}

static JSValue open_stream(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv,
                           int inflates) {
  int32_t window_bits, level, strategy;
  if (JS_ToInt32(ctx, &window_bits, argv[0]) || JS_ToInt32(ctx, &level, argv[1]) ||
      JS_ToInt32(ctx, &strategy, argv[2]))
    return JS_EXCEPTION;
  JSRuntime *runtime = JS_GetRuntime(ctx);
  if (!stream_class)
    JS_NewClass(runtime, JS_NewClassID(runtime, &stream_class), &(JSClassDef){"Stream", finalize});
  JSValue handle = JS_NewObjectClass(ctx, stream_class);
  Stream *stream = JS_IsException(handle) ? NULL : js_malloc(ctx, sizeof *stream);
  int status = Z_MEM_ERROR;
  if (stream) {
    *stream = (Stream){{.zalloc = allocate, .zfree = release, .opaque = runtime}, inflates};
    JS_SetOpaque(handle, stream);
    status = inflates ? zng_inflateInit2(&stream->z, window_bits)
                      : zng_deflateInit2(&stream->z, level, Z_DEFLATED, window_bits, 8, strategy);
  }
  if (status == Z_OK) return handle;
  JS_FreeValue(ctx, handle);
  return status == Z_MEM_ERROR ? JS_ThrowOutOfMemory(ctx)
                               : JS_ThrowRangeError(ctx, "a compression option is out of range");
}

NATIVE(zlib_step) {
  int32_t flush;
  size_t available, room;
  Stream *stream = JS_GetOpaque2(ctx, argv[0], stream_class);
  if (!stream || JS_ToInt32(ctx, &flush, argv[3])) return JS_EXCEPTION;
  zng_stream *z = &stream->z;
  if (!(z->next_in = JS_GetUint8Array(ctx, &available, argv[1]))) return JS_EXCEPTION;
  if (!(z->next_out = JS_GetUint8Array(ctx, &room, argv[2]))) return JS_EXCEPTION;
  z->avail_in = available;
  z->avail_out = room;
  int status = (stream->inflates ? zng_inflate : zng_deflate)(z, flush);

  JSValue result = JS_NewObject(ctx);
  JS_SetPropertyStr(ctx, result, "status", JS_NewInt32(ctx, status));
  JS_SetPropertyStr(ctx, result, "read", JS_NewUint32(ctx, available - z->avail_in));
  JS_SetPropertyStr(ctx, result, "written", JS_NewUint32(ctx, room - z->avail_out));
  JS_SetPropertyStr(ctx, result, "adler", JS_NewUint32(ctx, z->adler));
  JS_SetPropertyStr(ctx, result, "message", z->msg ? JS_NewString(ctx, z->msg) : JS_UNDEFINED);
  return result;
}

NATIVE(zlib_reset) {
  Stream *stream = JS_GetOpaque2(ctx, argv[0], stream_class);
  if (!stream) return JS_EXCEPTION;
  return JS_NewInt32(ctx, (stream->inflates ? zng_inflateReset : zng_deflateReset)(&stream->z));
}

NATIVE(zlib_set_dictionary) {
  size_t length;
  Stream *stream = JS_GetOpaque2(ctx, argv[0], stream_class);
  const uint8_t *bytes = stream ? JS_GetUint8Array(ctx, &length, argv[1]) : NULL;
  if (!bytes) return JS_EXCEPTION;
  return JS_NewInt32(ctx, stream->inflates ? zng_inflateSetDictionary(&stream->z, bytes, length)
                                           : zng_deflateSetDictionary(&stream->z, bytes, length));
}

static JSValue checksum(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv,
                        int is_crc) {
  uint32_t sum;
  size_t length;
  if (JS_ToUint32(ctx, &sum, argv[0])) return JS_EXCEPTION;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  if (!bytes) return JS_EXCEPTION;
  return JS_NewUint32(ctx, (is_crc ? zng_crc32_z : zng_adler32_z)(sum, bytes, length));
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_MAGIC_DEF("deflater", 3, open_stream, false),
    JS_CFUNC_MAGIC_DEF("inflater", 3, open_stream, true),
    JS_CFUNC_DEF("step", 4, zlib_step),
    JS_CFUNC_DEF("reset", 1, zlib_reset),
    JS_CFUNC_DEF("setDictionary", 2, zlib_set_dictionary),
    JS_CFUNC_MAGIC_DEF("adler32", 2, checksum, false),
    JS_CFUNC_MAGIC_DEF("crc32", 2, checksum, true),
};
NATIVE_MODULE(zlib, functions)

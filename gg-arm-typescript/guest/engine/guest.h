#pragma once

#include "quickjs.h"

#define GG_IMPORT(name) __attribute__((import_module("gg"), import_name(name)))
GG_IMPORT("call") uint32_t gg_call(const char *op, size_t op_len, const char *json, size_t json_len);
GG_IMPORT("take") void gg_take(char *destination);

#define NATIVE(name) \
  static JSValue name(JSContext *ctx, JSValueConst this_value, int argc, JSValueConst *argv)

// Defines `declare_NAME`, which makes a list of functions the module "gg:NAME".
#define NATIVE_MODULE(name, functions)                                                        \
  static int define_##name(JSContext *ctx, JSModuleDef *module) {                             \
    return JS_SetModuleExportList(ctx, module, functions, sizeof functions / sizeof *functions); \
  }                                                                                           \
  void declare_##name(JSContext *ctx) {                                                       \
    JSModuleDef *module = JS_NewCModule(ctx, "gg:" #name, define_##name);                     \
    JS_AddModuleExportList(ctx, module, functions, sizeof functions / sizeof *functions);     \
  }

void declare_files(JSContext *ctx);
void declare_hash(JSContext *ctx);
void declare_native(JSContext *ctx);
void declare_zlib(JSContext *ctx);

// heap.c
extern const JSMallocFunctions heap_functions;
// This becomes true once an allocation has been refused at the memory limit.
extern bool heap_was_exhausted;
// Holds two blocks back. The first refused allocation releases one, so that the engine can build
// its error with a stack. The other is for reporting a failure.
void heap_hold_reserves(void);
void heap_release_reserve(void);

// natives.c
// Makes one of the reserved calls, with `name` as its argument, and returns the result.
JSValue ask_host(JSContext *ctx, const char *operation, const char *name);
JSModuleDef *load_module(JSContext *ctx, const char *name, void *opaque);
// Evaluates a module that has no top-level await, and returns its namespace.
JSValue import_now(JSContext *ctx, const char *name);

// stack.c
// Tells the host the JavaScript stack, and returns it. This allocates nothing.
const char *report_stack(JSContext *ctx);

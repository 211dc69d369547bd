// Runs one program: its entry module, then its jobs and timers until none is left.
// The policy lives in the runtime's JavaScript, behind the exports of "gg:boot".

#include <stdio.h>
#include <stdlib.h>

#include "guest.h"

// Stack that the engine's own overflow check leaves for building the RangeError.
#define STACK_MARGIN_BYTES (128 << 10)

static JSContext *context;
static JSValue boot = JS_UNDEFINED;

static JSValue call_boot(JSContext *ctx, const char *name, int argc, JSValueConst *argv) {
  JSValue function = JS_GetPropertyStr(ctx, boot, name);
  JSValue result = JS_Call(ctx, function, JS_UNDEFINED, argc, argv);
  JS_FreeValue(ctx, function);
  return result;
}

static _Noreturn void fail(JSContext *ctx, JSValue thrown, bool while_loading) {
  heap_release_reserve();
  if (!JS_IsObject(boot)) {
    fprintf(stderr, "the JavaScript runtime did not start: %s\n", JS_ToCString(ctx, thrown));
    abort();
  }
  JSValue arguments[] = {thrown, JS_NewBool(ctx, while_loading)};
  if (JS_IsException(call_boot(ctx, "fail", 2, arguments))) abort();
  _Exit(1);
}

static JSValue checked(JSContext *ctx, JSValue value) {
  if (JS_IsException(value)) fail(ctx, JS_GetException(ctx), false);
  return value;
}

static JSValue track_rejection_job(JSContext *ctx, int argc, JSValueConst *argv) {
  return call_boot(ctx, "trackRejection", argc, argv);
}

static void track_rejection(JSContext *ctx, JSValueConst promise, JSValueConst reason, bool handled,
                            void *opaque) {
  // Calling JavaScript here could itself overflow the stack, so the map is updated by a job.
  JSValueConst arguments[] = {promise, reason, JS_NewBool(ctx, handled)};
  if (JS_EnqueueJob(ctx, track_rejection_job, 3, arguments) < 0) fail(ctx, reason, false);
}

static JSValue start_entry(JSContext *ctx) {
  const char *name = JS_ToCString(ctx, checked(ctx, call_boot(ctx, "entry", 0, NULL)));
  JSModuleDef *definition = load_module(ctx, name, NULL);
  if (!definition) fail(ctx, JS_GetException(ctx), true);
  JSValue module = JS_DupValue(ctx, JS_MKPTR(JS_TAG_MODULE, definition));
  // What a module throws as it runs rejects the promise. An exception here is a failure to link.
  JSValue promise = JS_EvalFunction(ctx, module);
  if (JS_IsException(promise)) fail(ctx, JS_GetException(ctx), true);
  return promise;
}

// The host calls this after it has stopped the program at the time limit.
__attribute__((export_name("gg_stopped"))) void gg_stopped(void) {
  if (!JS_IsObject(boot)) return;
  // The first report is safe. The runtime may improve on it, if the heap is in a state to run.
  JSValue stack = JS_NewString(context, report_stack(context));
  call_boot(context, "describeStop", 1, &stack);
}

int main(void) {
  JSRuntime *runtime = JS_NewRuntime2(&heap_functions, NULL);
  JSContext *ctx = context = runtime ? JS_NewContext(runtime) : NULL;
  if (!ctx) abort();
  heap_hold_reserves();
  JS_SetMaxStackSize(runtime, STACK_BYTES - STACK_MARGIN_BYTES);
  JS_SetModuleLoaderFunc(runtime, NULL, load_module, NULL);
  declare_files(ctx);
  declare_hash(ctx);
  declare_native(ctx);
  declare_zlib(ctx);
  boot = checked(ctx, import_now(ctx, "gg:boot"));
  JS_SetHostPromiseRejectionTracker(runtime, track_rejection, NULL);

  JSValue entry = start_entry(ctx);
  for (;;) {
    if (JS_PromiseState(ctx, entry) == JS_PROMISE_REJECTED)
      fail(ctx, JS_PromiseResult(ctx, entry), false);
    JSContext *job_context;
    int ran = JS_ExecutePendingJob(runtime, &job_context);
    if (ran < 0) fail(ctx, JS_GetException(ctx), false);
    if (!ran && !JS_ToBool(ctx, checked(ctx, call_boot(ctx, "runNextTask", 0, NULL)))) break;
  }
  JSValue settled = JS_NewBool(ctx, JS_PromiseState(ctx, entry) == JS_PROMISE_FULFILLED);
  int32_t status = 1;
  JS_ToInt32(ctx, &status, checked(ctx, call_boot(ctx, "finish", 1, &settled)));
  return status;
}

// Reads the stack of a program that the host has stopped. The stop may fall in the middle of an
// allocation, so this reads the engine's own records, and is compiled together with them.

#include "quickjs.c"

#include "guest.h"

#define MAX_FRAMES 64
#define MAX_NAME_CHARS 200

static char stack[MAX_FRAMES * (2 * MAX_NAME_CHARS + 48)], json[2 * sizeof stack + 32];

// Characters that JSON would have to escape, and all but ASCII, become "?".
static char *append_name(char *end, JSString *name) {
  for (uint32_t index = 0; index < name->len && index < MAX_NAME_CHARS; index++) {
    int character = string_get(name, index);
    *end++ = character < ' ' || character > '~' || strchr("\"\\", character) ? '?' : character;
  }
  return end;
}

static char *append_frame(JSContext *ctx, char *end, JSStackFrame *frame) {
  if (!JS_IsObject(frame->cur_func)) return end;
  JSObject *function = JS_VALUE_GET_OBJ(frame->cur_func);
  if (!js_class_has_bytecode(function->class_id)) return end;
  JSFunctionBytecode *code = function->u.func.function_bytecode;

  JSProperty *name;
  JSShapeProperty *shape = find_own_property(&name, function, JS_ATOM_name);
  bool is_named = shape && !(shape->flags & JS_PROP_TMASK) &&
                  JS_VALUE_GET_TAG(name->u.value) == JS_TAG_STRING &&
                  JS_VALUE_GET_STRING(name->u.value)->len;
  end = stpcpy(end, "    at ");
  end = is_named ? append_name(end, JS_VALUE_GET_STRING(name->u.value)) : stpcpy(end, "<anonymous>");
  end = append_name(stpcpy(end, " ("), ctx->rt->atom_array[code->filename]);
  int line = code->line_num, column = code->col_num;
  if (frame->cur_pc) line = find_line_num(ctx, code, frame->cur_pc - code->byte_code_buf - 1, &column);
  return end + sprintf(end, ":%d:%d)\n", line, column);
}

const char *report_stack(JSContext *ctx) {
  char *end = stack;
  JSStackFrame *frame = ctx->rt->current_stack_frame;
  for (int count = 0; frame && count < MAX_FRAMES; count++, frame = frame->prev_frame)
    end = append_frame(ctx, end, frame);

  end = stpcpy(json, "{\"stopped_at\":\"");
  for (const char *next = stack; *next; next++)
    end = *next == '\n' ? stpcpy(end, "\\n") : mempcpy(end, next, 1);
  end = stpcpy(end, "\"}");
  static const char operation[] = "feedback.report-error";
  gg_call(operation, strlen(operation), json, end - json);
  return stack;
}

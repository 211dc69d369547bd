// The module "gg:files": the C library's file calls. The host decides what they may read and write.

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "guest.h"

static const char *code_of(int error) {
#define CODE(name) case name: return #name;
  switch (error) {
    CODE(EBADF) CODE(EEXIST) CODE(EILSEQ) CODE(EINVAL) CODE(EISDIR) CODE(ELOOP) CODE(EMFILE)
    CODE(ENAMETOOLONG) CODE(ENOENT) CODE(ENOSPC) CODE(ENOTDIR) CODE(ENOTEMPTY) CODE(EROFS) CODE(EXDEV)
    case EACCES: case EPERM: case ENOTCAPABLE: return "EACCES";
    default: return "EIO";
  }
}

// Throws the error that `errno` holds.
static JSValue throw_errno(JSContext *ctx, const char *path) {
  const char *code = code_of(errno), *reason = strerror(errno);
  JSValue thrown = path ? JS_NewPlainError(ctx, "%s: %s, '%s'", code, reason, path)
                        : JS_NewPlainError(ctx, "%s: %s", code, reason);
  JS_SetPropertyStr(ctx, thrown, "code", JS_NewString(ctx, code));
  return JS_Throw(ctx, thrown);
}

static JSValue done(JSContext *ctx, int status, const char *path) {
  return status ? throw_errno(ctx, path) : JS_UNDEFINED;
}

static JSValue count(JSContext *ctx, int64_t value, const char *path) {
  return value < 0 ? throw_errno(ctx, path) : JS_NewInt64(ctx, value);
}

// WASI has no current directory. The C library keeps one, which starts at the root.
static void enter_workspace(JSContext *ctx) {
  static bool entered;
  if (entered) return;
  entered = true;
  JSValue workspace = ask_host(ctx, "guest.workspace", "");
  if (JS_IsString(workspace)) chdir(JS_ToCString(ctx, workspace));
}

static JSValue with_path(JSContext *ctx, JSValueConst value, JSValueConst *argv, const char *first,
                         JSValue (*use)(JSContext *, const char *, JSValueConst *, const char *)) {
  enter_workspace(ctx);
  size_t length;
  const char *path = JS_ToCStringLen(ctx, &length, value);
  if (!path) return JS_EXCEPTION;
  errno = length ? EINVAL : ENOENT;
  bool is_valid = length && strlen(path) == length;
  JSValue result = is_valid ? use(ctx, path, argv, first) : throw_errno(ctx, path);
  JS_FreeCString(ctx, path);
  return result;
}

// A function of `path`, which is argv[0]. One that takes two paths then gets the earlier as `first`.
#define PATH_FUNCTION(name) \
  static JSValue name(JSContext *ctx, const char *path, JSValueConst *argv, const char *first)
#define PATH_NATIVE(name)                                                   \
  PATH_FUNCTION(name##_path);                                               \
  NATIVE(name) { return with_path(ctx, argv[0], argv, NULL, name##_path); } \
  PATH_FUNCTION(name##_path)

static int64_t integer(JSContext *ctx, JSValueConst value) {
  int64_t result;
  return JS_ToInt64(ctx, &result, value) ? -1 : result;
}

static double milliseconds(struct timespec time) { return time.tv_sec * 1e3 + time.tv_nsec / 1e6; }

static JSValue describe(JSContext *ctx, const struct stat *status) {
  mode_t mode = status->st_mode;
  const char *kind =
      S_ISREG(mode) ? "file" : S_ISDIR(mode) ? "directory" : S_ISLNK(mode) ? "symlink" : "other";
  JSValue result = JS_NewObject(ctx);
  JS_SetPropertyStr(ctx, result, "kind", JS_NewString(ctx, kind));
#define NUMBER(name, value) JS_SetPropertyStr(ctx, result, name, JS_NewNumber(ctx, value))
  NUMBER("size", status->st_size);
  NUMBER("mtimeMs", milliseconds(status->st_mtim));
  NUMBER("atimeMs", milliseconds(status->st_atim));
  NUMBER("ctimeMs", milliseconds(status->st_ctim));
  NUMBER("ino", status->st_ino & ((1ull << 53) - 1));
  NUMBER("dev", status->st_dev);
  NUMBER("nlink", status->st_nlink);
  return result;
}

PATH_NATIVE(files_stat) {
  struct stat status;
  return stat(path, &status) ? throw_errno(ctx, path) : describe(ctx, &status);
}

PATH_NATIVE(files_lstat) {
  struct stat status;
  return lstat(path, &status) ? throw_errno(ctx, path) : describe(ctx, &status);
}

NATIVE(files_fstat) {
  struct stat status;
  return fstat(integer(ctx, argv[0]), &status) ? throw_errno(ctx, NULL) : describe(ctx, &status);
}

PATH_NATIVE(files_read_file) {
  struct stat status;
  if (stat(path, &status)) return throw_errno(ctx, path);
  // Opening a named pipe would block.
  errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
  if (!S_ISREG(status.st_mode)) return throw_errno(ctx, path);
  uint8_t *bytes = js_malloc(ctx, status.st_size < INT_MAX ? status.st_size + 1 : UINT_MAX / 2);
  if (!bytes) return JS_EXCEPTION;

  int file = open(path, O_RDONLY);
  ssize_t length = 0, last = file < 0 ? -1 : 1;
  while (last > 0 && length < status.st_size)
    length += last = read(file, bytes + length, status.st_size - length);
  JSValue result = last < 0 ? throw_errno(ctx, path) : JS_NewUint8ArrayCopy(ctx, bytes, length);
  if (file >= 0) close(file);
  js_free(ctx, bytes);
  return result;
}

PATH_NATIVE(files_read_dir) {
  DIR *directory = opendir(path);
  if (!directory) return throw_errno(ctx, path);
  JSValue names = JS_NewArray(ctx);
  uint32_t length = 0;
  for (struct dirent *entry; errno = 0, (entry = readdir(directory));)
    if (strcmp(entry->d_name, ".") && strcmp(entry->d_name, ".."))
      JS_SetPropertyUint32(ctx, names, length++, JS_NewString(ctx, entry->d_name));
  if (errno) {
    JS_FreeValue(ctx, names);
    names = throw_errno(ctx, path);
  }
  closedir(directory);
  return names;
}

PATH_NATIVE(files_read_link) {
  char target[PATH_MAX];
  ssize_t length = readlink(path, target, sizeof target);
  return length < 0 ? throw_errno(ctx, path) : JS_NewStringLen(ctx, target, length);
}

static bool has(JSContext *ctx, JSValueConst options, const char *name) {
  JSValue value = JS_GetPropertyStr(ctx, options, name);
  bool is_set = JS_ToBool(ctx, value) > 0;
  JS_FreeValue(ctx, value);
  return is_set;
}

PATH_NATIVE(files_open) {
  bool appends = has(ctx, argv[1], "append"), writes = appends || has(ctx, argv[1], "write");
  int flags = !writes ? O_RDONLY : has(ctx, argv[1], "read") ? O_RDWR : O_WRONLY;
  if (appends) flags |= O_APPEND;
  if (has(ctx, argv[1], "create")) flags |= O_CREAT;
  if (has(ctx, argv[1], "exclusive")) flags |= O_CREAT | O_EXCL;
  if (has(ctx, argv[1], "truncate")) flags |= O_TRUNC;
  return count(ctx, open(path, flags, 0666), path);
}

NATIVE(files_read) {
  int file = integer(ctx, argv[0]);
  int64_t position = JS_IsNumber(argv[2]) ? integer(ctx, argv[2]) : -1;
  size_t length;
  uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  if (!bytes) return JS_EXCEPTION;
  if (!length) return count(ctx, 0, NULL);  // wasmtime fails a read into no room
  ssize_t result = position < 0 ? read(file, bytes, length) : pread(file, bytes, length, position);
  return count(ctx, result, NULL);
}

NATIVE(files_write) {
  int file = integer(ctx, argv[0]);
  int64_t position = JS_IsNumber(argv[2]) ? integer(ctx, argv[2]) : -1;
  size_t length, written = 0;
  const uint8_t *bytes = JS_GetUint8Array(ctx, &length, argv[1]);
  if (!bytes) return JS_EXCEPTION;
  while (written < length) {
    ssize_t last = position < 0 ? write(file, bytes + written, length - written)
                                : pwrite(file, bytes + written, length - written, position + written);
    if (last < 0) return throw_errno(ctx, NULL);
    written += last;
  }
  return count(ctx, written, NULL);
}

NATIVE(files_seek) {
  off_t position = lseek(integer(ctx, argv[0]), integer(ctx, argv[1]), integer(ctx, argv[2]));
  return count(ctx, position, NULL);
}

NATIVE(files_truncate) {
  return done(ctx, ftruncate(integer(ctx, argv[0]), integer(ctx, argv[1])), NULL);
}

NATIVE(files_close) { return done(ctx, close(integer(ctx, argv[0])), NULL); }
PATH_NATIVE(files_mkdir) { return done(ctx, mkdir(path, 0777), path); }
PATH_NATIVE(files_rmdir) { return done(ctx, rmdir(path), path); }
PATH_NATIVE(files_unlink) { return done(ctx, unlink(path), path); }
PATH_FUNCTION(rename_to) { return done(ctx, rename(first, path), first); }
PATH_NATIVE(files_rename) { return with_path(ctx, argv[1], argv, path, rename_to); }
PATH_FUNCTION(link_at) { return done(ctx, symlink(first, path), path); }
PATH_NATIVE(files_symlink) { return with_path(ctx, argv[1], argv, path, link_at); }

PATH_NATIVE(files_utimes) {
  struct timespec times[2];
  for (int index = 0; index < 2; index++) {
    int64_t time = integer(ctx, argv[index + 1]);
    times[index] = (struct timespec){time / 1000, time % 1000 * 1000000};
  }
  return done(ctx, utimensat(AT_FDCWD, path, times, 0), path);
}

NATIVE(files_cwd) {
  enter_workspace(ctx);
  char path[PATH_MAX];
  return JS_NewString(ctx, getcwd(path, sizeof path) ? path : "/");
}

// The C library's realpath looks at each folder above the workspace, and a guest cannot see those.
PATH_NATIVE(files_real_path) {
  char workspace[PATH_MAX], resolved[2 * PATH_MAX] = "", rest[2 * PATH_MAX], target[2 * PATH_MAX];
  struct stat status;
  if (stat(path, &status) || !getcwd(workspace, sizeof workspace)) return throw_errno(ctx, path);
  snprintf(rest, sizeof rest, "%s/%s", *path == '/' ? "" : workspace, path);
  size_t length = 0;
  char *unread = rest;
  for (char *name; (name = strsep(&unread, "/"));) {
    if (!strcmp(name, ".."))
      while (length && resolved[--length] != '/');
    if (!*name || !strcmp(name, ".") || !strcmp(name, "..")) continue;
    size_t parent_length = length;
    errno = ENAMETOOLONG;
    if (length + strlen(name) >= PATH_MAX) return throw_errno(ctx, path);
    length += sprintf(resolved + length, "/%s", name);
    bool is_above = !strncmp(workspace, resolved, length) && strchr("/", workspace[length]);
    ssize_t count = is_above ? -1 : readlink(resolved, target, PATH_MAX);
    if (count < 0) continue;
    // `stat` followed this link, so it is relative and leads to no loop.
    snprintf(target + count, sizeof target - count, "/%s", unread ? unread : "");
    unread = strcpy(rest, target);
    length = parent_length;
  }
  return length ? JS_NewStringLen(ctx, resolved, length) : JS_NewString(ctx, "/");
}

static const JSCFunctionListEntry functions[] = {
    JS_CFUNC_DEF("close", 1, files_close),
    JS_CFUNC_DEF("cwd", 0, files_cwd),
    JS_CFUNC_DEF("fstat", 1, files_fstat),
    JS_CFUNC_DEF("lstat", 1, files_lstat),
    JS_CFUNC_DEF("mkdir", 1, files_mkdir),
    JS_CFUNC_DEF("open", 2, files_open),
    JS_CFUNC_DEF("read", 3, files_read),
    JS_CFUNC_DEF("readDir", 1, files_read_dir),
    JS_CFUNC_DEF("readFile", 1, files_read_file),
    JS_CFUNC_DEF("readLink", 1, files_read_link),
    JS_CFUNC_DEF("realPath", 1, files_real_path),
    JS_CFUNC_DEF("rename", 2, files_rename),
    JS_CFUNC_DEF("rmdir", 1, files_rmdir),
    JS_CFUNC_DEF("seek", 3, files_seek),
    JS_CFUNC_DEF("stat", 1, files_stat),
    JS_CFUNC_DEF("symlink", 2, files_symlink),
    JS_CFUNC_DEF("truncate", 2, files_truncate),
    JS_CFUNC_DEF("unlink", 1, files_unlink),
    JS_CFUNC_DEF("utimes", 3, files_utimes),
    JS_CFUNC_DEF("write", 3, files_write),
};
NATIVE_MODULE(files, functions)

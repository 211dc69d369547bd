// Supplies what WASI's files lack: a current folder, and modes, which the host gives by path.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wasi/api.h>

#include <cerrno>
#include <cstdarg>
#include <cstdlib>
#include <cstring>
#include <gg/_internal/call.hpp>

namespace {

constexpr mode_t creation_mask = 022;

const char* workspace = "";
// The path with which each descriptor was last opened. This needs no constructor and no destructor.
char** paths;
int path_count;

std::string path_of(int descriptor) {
    if (0 <= descriptor && descriptor < path_count && paths[descriptor]) return paths[descriptor];
    char name[4096] = {};
    if (descriptor == AT_FDCWD) return getcwd(name, sizeof name) ? name : "";
    if (__wasi_fd_prestat_dir_name(descriptor, reinterpret_cast<uint8_t*>(name), sizeof name - 1))
        return "";
    return *name == '/' ? name : workspace;
}

std::string path_in(int folder, const char* path) {
    return *path == '/' ? path : path_of(folder) + "/" + path;
}

// Returns the file's permissions, after setting them if `mode` is a number, or else -1.
int permissions(const std::string& path, int flags, gg::json_value mode = nullptr) {
    gg::json_value arguments;
    arguments["path"] = path;
    arguments["follow"] = !(flags & AT_SYMLINK_NOFOLLOW);
    if (mode.is_number()) arguments["set"] = mode;
    gg::json_value bits = gg::internal_::call("guest.mode", arguments);
    return bits.is_number() ? bits.as_int() : -1;
}

int add_permissions(struct stat* status, const std::string& path, int flags) {
    if (int bits = permissions(path, flags); bits > 0) status->st_mode |= bits;
    return 0;
}

int set_permissions(const std::string& path, mode_t mode, int flags) {
    return permissions(path, flags, mode & 07777) < 0 ? (errno = EPERM, -1) : 0;
}

}  // namespace

extern "C" {

void gg_enter_workspace() {
    gg::json_value path = gg::internal_::call("guest.workspace", gg::internal_::empty_object());
    if (path.is_string()) chdir(workspace = strdup(path.as_string().c_str()));
}

// `realpath` asks whether each folder on the way is a link. Those above the workspace cannot be
// seen, and are not.
ssize_t __real_readlink(const char* path, char* target, size_t size);
ssize_t __wrap_readlink(const char* path, char* target, size_t size) {
    std::size_t length = std::strlen(path);
    if (length && !std::strncmp(workspace, path, length) && workspace[length] == '/')
        return errno = EINVAL, -1;
    return __real_readlink(path, target, size);
}

// libc++ copies a file with streams when this fails.
ssize_t sendfile(int, int, off_t*, size_t) { return errno = EINVAL, -1; }

int __real___wasilibc_nocwd_openat_nomode(int folder, const char* path, int flags);
int __wrap___wasilibc_nocwd_openat_nomode(int folder, const char* path, int flags) {
    int descriptor = __real___wasilibc_nocwd_openat_nomode(folder, path, flags);
    if (descriptor < 0) return descriptor;
    if (descriptor >= path_count) {
        void* longer = std::realloc(paths, (descriptor + 1) * sizeof *paths);
        if (!longer) return close(descriptor), errno = ENOMEM, -1;
        for (paths = static_cast<char**>(longer); path_count <= descriptor;)
            paths[path_count++] = nullptr;
    }
    std::free(std::exchange(paths[descriptor], strdup(path_in(folder, path).c_str())));
    return descriptor;
}

int __real_open(const char* path, int flags, ...);
int __wrap_open(const char* path, int flags, ...) {
    bool creates = flags & O_CREAT && access(path, F_OK);
    int descriptor = __real_open(path, flags);
    if (creates && descriptor >= 0) {
        std::va_list rest;
        va_start(rest, flags);
        set_permissions(path_of(descriptor), va_arg(rest, mode_t) & ~creation_mask, 0);
        va_end(rest);
    }
    return descriptor;
}

int __real_mkdir(const char* path, mode_t mode);
int __wrap_mkdir(const char* path, mode_t mode) {
    if (__real_mkdir(path, mode)) return -1;
    return set_permissions(path_in(AT_FDCWD, path), mode & ~creation_mask, 0);
}

int __real___wasilibc_nocwd_fstatat(int folder, const char* path, struct stat* status, int flags);
int __wrap___wasilibc_nocwd_fstatat(int folder, const char* path, struct stat* status, int flags) {
    if (__real___wasilibc_nocwd_fstatat(folder, path, status, flags)) return -1;
    return add_permissions(status, path_in(folder, path), flags);
}

int __real_fstat(int descriptor, struct stat* status);
int __wrap_fstat(int descriptor, struct stat* status) {
    return __real_fstat(descriptor, status) ? -1 : add_permissions(status, path_of(descriptor), 0);
}

int __real___wasilibc_nocwd_faccessat(int folder, const char* path, int wanted, int flags);
int __wrap___wasilibc_nocwd_faccessat(int folder, const char* path, int wanted, int flags) {
    if (__real___wasilibc_nocwd_faccessat(folder, path, wanted, flags)) return -1;
    bool refused = wanted & X_OK && !(permissions(path_in(folder, path), 0) & 0111);
    return refused ? (errno = EACCES, -1) : 0;
}

int __wrap_fchmodat(int folder, const char* path, mode_t mode, int flags) {
    struct stat status;
    if (fstatat(folder, path, &status, flags)) return -1;
    return set_permissions(path_in(folder, path), mode, flags);
}

int __wrap_chmod(const char* path, mode_t mode) { return __wrap_fchmodat(AT_FDCWD, path, mode, 0); }
int __wrap_fchmod(int descriptor, mode_t mode) {
    return set_permissions(path_of(descriptor), mode, 0);
}
}

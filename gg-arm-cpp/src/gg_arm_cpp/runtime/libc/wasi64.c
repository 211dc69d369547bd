// WASI describes buffers and sizes in 32 bits, and this libc has 64. Most calls only need their
// pointers narrowed, which libc's own bindings do. These are the ones whose memory layout differs;
// the build renames libc's versions of them to narrow_*.
#include <wasi/api.h>

typedef struct {
    uint32_t start, length;
} narrow_iovec;

enum { max_buffers = 16 };  // stdio passes two, and a short transfer is always allowed

typedef __wasi_errno_t result;
result narrow_fd_read(__wasi_fd_t, const narrow_iovec*, size_t, size_t*);
result narrow_fd_write(__wasi_fd_t, const narrow_iovec*, size_t, size_t*);
result narrow_fd_pread(__wasi_fd_t, const narrow_iovec*, size_t, __wasi_filesize_t, size_t*);
result narrow_fd_pwrite(__wasi_fd_t, const narrow_iovec*, size_t, __wasi_filesize_t, size_t*);
result narrow_fd_readdir(__wasi_fd_t, uint8_t*, size_t, __wasi_dircookie_t, size_t*);
result narrow_fd_prestat_get(__wasi_fd_t, uint32_t*);
result narrow_path_readlink(__wasi_fd_t, const char*, uint8_t*, size_t, size_t*);
result narrow_poll_oneoff(const __wasi_subscription_t*, __wasi_event_t*, size_t, size_t*);
result narrow_environ_sizes_get(size_t*, size_t*);

static size_t narrow(const __wasi_iovec_t* wide, size_t count, narrow_iovec* out) {
    if (count > max_buffers) count = max_buffers;
    for (size_t i = 0; i < count; i++)
        out[i] = (narrow_iovec){(uint32_t)(uintptr_t)wide[i].buf, (uint32_t)wide[i].buf_len};
    return count;
}

// The host fills only the low half of a size.
static size_t* cleared(size_t* size) {
    *size = 0;
    return size;
}

result __wasi_fd_read(__wasi_fd_t fd, const __wasi_iovec_t* wide, size_t count, size_t* done) {
    narrow_iovec buffers[max_buffers];
    return narrow_fd_read(fd, buffers, narrow(wide, count, buffers), cleared(done));
}

result __wasi_fd_write(__wasi_fd_t fd, const __wasi_ciovec_t* wide, size_t count, size_t* done) {
    narrow_iovec buffers[max_buffers];
    count = narrow((const __wasi_iovec_t*)wide, count, buffers);
    return narrow_fd_write(fd, buffers, count, cleared(done));
}

result __wasi_fd_pread(__wasi_fd_t fd, const __wasi_iovec_t* wide, size_t count,
                       __wasi_filesize_t offset, size_t* done) {
    narrow_iovec buffers[max_buffers];
    return narrow_fd_pread(fd, buffers, narrow(wide, count, buffers), offset, cleared(done));
}

result __wasi_fd_pwrite(__wasi_fd_t fd, const __wasi_ciovec_t* wide, size_t count,
                        __wasi_filesize_t offset, size_t* done) {
    narrow_iovec buffers[max_buffers];
    count = narrow((const __wasi_iovec_t*)wide, count, buffers);
    return narrow_fd_pwrite(fd, buffers, count, offset, cleared(done));
}

result __wasi_fd_readdir(__wasi_fd_t fd, uint8_t* buffer, size_t size, __wasi_dircookie_t cookie,
                         size_t* done) {
    return narrow_fd_readdir(fd, buffer, size, cookie, cleared(done));
}

result __wasi_fd_prestat_get(__wasi_fd_t fd, __wasi_prestat_t* out) {
    uint32_t tag_and_length[2] = {0};
    result error = narrow_fd_prestat_get(fd, tag_and_length);
    out->tag = (uint8_t)tag_and_length[0];
    out->u.dir.pr_name_len = tag_and_length[1];
    return error;
}

result __wasi_path_readlink(__wasi_fd_t fd, const char* path, uint8_t* buffer, size_t size,
                            size_t* done) {
    return narrow_path_readlink(fd, path, buffer, size, cleared(done));
}

result __wasi_poll_oneoff(const __wasi_subscription_t* in, __wasi_event_t* out, size_t count,
                          size_t* done) {
    return narrow_poll_oneoff(in, out, count, cleared(done));
}

result __wasi_environ_sizes_get(size_t* count, size_t* bytes) {
    return narrow_environ_sizes_get(cleared(count), cleared(bytes));
}

// Configures Doug Lea's allocator. Zig's rounds every block up to a power of two and never merges
// free ones, so under it a vector that grows to 40 MB exhausts a 256 MiB sandbox.
#include <errno.h>
#include <stdint.h>

_Noreturn void gg_fail(const char* message);
int gg_memory_exhausted;  // whether the latest request for more memory was refused

enum { page = 65536 };

static void* grow(intptr_t bytes) {
    uintptr_t size = __builtin_wasm_memory_size(0), pages = ((uintptr_t)bytes + page - 1) / page;
    if (pages) gg_memory_exhausted = __builtin_wasm_memory_grow(0, pages) == SIZE_MAX;
    return (void*)(pages && gg_memory_exhausted ? SIZE_MAX : size * page);
}

#define MORECORE grow
#define MORECORE_CANNOT_TRIM
#define HAVE_MMAP 0
#define LACKS_TIME_H
#define NO_MALLINFO 1
#define NO_MALLOC_STATS 1
#define malloc_getpagesize ((size_t)page)
#define ABORT gg_fail("malloc(): the heap is corrupted")
#define USAGE_ERROR_ACTION(heap, block) \
    gg_fail("free(): the pointer was already freed, or was never allocated")

#include <dlmalloc.c>

// dlmalloc predates these two, and Zig's versions would allocate from a heap of their own.
void* aligned_alloc(size_t alignment, size_t size) { return memalign(alignment, size); }

void* reallocarray(void* memory, size_t count, size_t each) {
    size_t total;
    return realloc(memory, __builtin_mul_overflow(count, each, &total) ? SIZE_MAX : total);
}

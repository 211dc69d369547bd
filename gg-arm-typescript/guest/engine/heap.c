// Gives the engine dlmalloc, and keeps memory in reserve for reporting that it ran out.
//
// Zig's own allocator rounds every size up to a power of two and never reuses a block for another
// size. With it, a growing array reaches the memory limit at a quarter of the limit.

#define __wasilibc_unmodified_upstream 1
#define USE_DL_PREFIX
#define HAVE_MMAP 0
#define MORECORE_CANNOT_TRIM
#define LACKS_TIME_H
#define NO_MALLINFO 1
#define NO_MALLOC_STATS 1
#include "malloc.c"

#include "guest.h"

#define RESERVE_BYTES (512 << 10)

bool heap_was_exhausted;
static void *reserves[2];
static int reserve_count;

void heap_hold_reserves(void) {
  while (reserve_count < 2) reserves[reserve_count++] = dlmalloc(RESERVE_BYTES);
}

void heap_release_reserve(void) {
  if (reserve_count) dlfree(reserves[--reserve_count]);
}

static void *note_refusal(void *data) {
  if (!data && !heap_was_exhausted) {
    heap_was_exhausted = true;
    heap_release_reserve();
  }
  return data;
}

static void *heap_calloc(void *opaque, size_t count, size_t size) {
  return note_refusal(dlcalloc(count, size));
}

static void *heap_malloc(void *opaque, size_t size) { return note_refusal(dlmalloc(size)); }
static void heap_free(void *opaque, void *data) { dlfree(data); }

static void *heap_realloc(void *opaque, void *data, size_t size) {
  // dlmalloc moves the last block instead of extending the heap under it. A growing array would
  // then need room for both copies, so the heap is extended first. `sys_alloc` itself allows for
  // the room that is already free at the top.
  size_t held = dlmalloc_usable_size(data);
  bool is_last = data && next_chunk(mem2chunk(data)) == gm->top;
  if (is_last && size > held + gm->topsize && size < MAX_REQUEST)
    dlfree(sys_alloc(gm, request2size(size - held)));
  return note_refusal(dlrealloc(data, size));
}

static size_t heap_usable_size(const void *data) { return dlmalloc_usable_size((void *)data); }

const JSMallocFunctions heap_functions = {
    heap_calloc, heap_malloc, heap_free, heap_realloc, heap_usable_size,
};

// Runs threads one after another. A new thread waits in a queue and runs to its end, on the same
// stack, when the running one would block. That is a legal schedule for every program whose threads
// do not wait for each other in both directions; the others end with a message.
#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

_Noreturn void gg_fail(const char* message);

enum { key_count = 128 };

typedef struct cleanup {
    void (*destroy)(void*);
    void* object;
    struct cleanup* next;
} cleanup;

typedef struct thread {
    void* (*entry)(void*);
    void* value;  // the argument, then the result
    int finished, locks_held;
    struct thread* next;
    cleanup* cleanups;  // of its `thread_local` objects, the newest first
    const void* specific[key_count];
} thread;

static thread main_thread, *running = &main_thread, *queue, **queue_end = &queue;
static void (*destructors[key_count])(void*);
static unsigned keys;

// A `catch` talks to the unwinder through this context. A program with `thread_local` variables
// expects it to be one too, and the libraries do not, so prepare.py points the program to a copy.
typedef struct {
    uintptr_t index, table, selector;
} landing_pad;
extern landing_pad __wasm_lpad_context;
_Thread_local landing_pad gg_own_lpad_context;

int __real__Unwind_CallPersonality(void* exception);
int __wrap__Unwind_CallPersonality(void* exception) {
    if (gg_own_lpad_context.table) __wasm_lpad_context = gg_own_lpad_context;
    int result = __real__Unwind_CallPersonality(exception);
    gg_own_lpad_context = (landing_pad){.selector = __wasm_lpad_context.selector};
    return result;
}

// The linker puts the first values of all `thread_local` variables at the start of the data. This
// object is linked after the program's, so the variable above is the last of them.
extern char __global_base[];

static void use_storage(void* storage) {
    __asm__ volatile("local.get %0\nglobal.set __tls_base" : : "r"(storage) : "memory");
}

[[gnu::noinline]] static void* new_storage(void) {
    size_t size = (uintptr_t)(&gg_own_lpad_context + 1) - (uintptr_t)__builtin_wasm_tls_base();
    void* storage = aligned_alloc(256, size);
    if (!storage) gg_fail("there is no memory for a thread's variables");
    return memcpy(storage, __global_base, size);
}

void gg_start_main_thread(void) { use_storage(new_storage()); }

int __cxa_atexit(void (*destroy)(void*), void* object, void* module);

int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* module) {
    if (running == &main_thread) return __cxa_atexit(destroy, object, module);
    cleanup* added = malloc(sizeof *added);
    if (!added) return -1;
    *added = (cleanup){destroy, object, running->cleanups};
    running->cleanups = added;
    return 0;
}

static void run_to_end(thread* started) {
    started->value = started->entry(started->value);
    for (cleanup* first; (first = started->cleanups); free(first)) {
        started->cleanups = first->next;
        first->destroy(first->object);
    }
    for (unsigned key = 0; key < keys; key++)
        if (started->specific[key] && destructors[key])
            destructors[key]((void*)started->specific[key]);
    started->finished = 1;
}

static int run_next(void) {
    thread *next = queue, *waiting = running;
    if (!next) return 0;
    if (!(queue = next->next)) queue_end = &queue;
    void *waiting_storage = __builtin_wasm_tls_base(), *storage = new_storage();
    int waiting_errno = errno;
    running = next;
    use_storage(storage);
    run_to_end(next);
    use_storage(waiting_storage);
    free(storage);
    running = waiting;
    errno = waiting_errno;
    return 1;
}

static void block(void) {
    if (!run_next())
        gg_fail(
            "deadlock: this wait cannot end. Threads run one at a time here, each to its end, "
            "so a thread cannot wait for one that is waiting for it.");
}

int pthread_create(pthread_t* out, const pthread_attr_t*, void* (*entry)(void*), void* argument) {
    thread* created = calloc(1, sizeof *created);
    if (!created) return EAGAIN;
    created->entry = entry;
    created->value = argument;
    *queue_end = created;
    queue_end = &created->next;
    *out = (pthread_t)created;
    return 0;
}

int pthread_join(pthread_t handle, void** result) {
    thread* joined = (thread*)handle;
    while (!joined->finished) block();
    if (result) *result = joined->value;
    free(joined);
    return 0;
}

int pthread_detach(pthread_t) { return 0; }
pthread_t pthread_self(void) { return (pthread_t)running; }

int pthread_key_create(pthread_key_t* out, void (*destructor)(void*)) {
    if (keys == key_count) return EAGAIN;
    destructors[*out = keys++] = destructor;
    return 0;
}

int pthread_key_delete(pthread_key_t key) { return destructors[key] = NULL, 0; }
void* pthread_getspecific(pthread_key_t key) { return (void*)running->specific[key]; }
int pthread_setspecific(pthread_key_t key, const void* value) {
    return running->specific[key] = value, 0;
}

// This libc's own locks take a recursive mutex for a plain one, and the reverse.
typedef struct {
    int type, depth;
    thread* owner;
} lock;
static_assert(sizeof(lock) <= sizeof(pthread_mutex_t));

int pthread_mutex_trylock(pthread_mutex_t* mutex) {
    lock* state = (lock*)mutex;
    int again = state->owner == running && (state->type & 3) == PTHREAD_MUTEX_RECURSIVE;
    if (state->depth && !again) return EBUSY;
    *state = (lock){state->type, state->depth + 1, running};
    running->locks_held++;
    return 0;
}

int pthread_mutex_unlock(pthread_mutex_t* mutex) {
    lock* state = (lock*)mutex;
    if (!state->depth) return EPERM;
    state->depth--;
    running->locks_held--;
    return 0;
}

int pthread_mutex_lock(pthread_mutex_t* mutex) {
    while (pthread_mutex_trylock(mutex)) block();
    return 0;
}

// A wait may always wake early, so the caller checks its condition again.
int pthread_cond_wait(pthread_cond_t*, pthread_mutex_t* mutex) {
    pthread_mutex_unlock(mutex);
    block();
    return pthread_mutex_lock(mutex);
}

int pthread_cond_timedwait(pthread_cond_t*, pthread_mutex_t* mutex, const struct timespec* until) {
    pthread_mutex_unlock(mutex);
    int woken = run_next();
    if (!woken) clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME, until, NULL);
    pthread_mutex_lock(mutex);
    return woken ? 0 : ETIMEDOUT;
}

int sched_yield(void) { return run_next(), 0; }

int nanosleep(const struct timespec* duration, struct timespec* left) {
    // A thread started now could not get a lock that the sleeper holds.
    while (!running->locks_held && run_next()) {
    }
    int error = clock_nanosleep(CLOCK_MONOTONIC, 0, duration, left);
    return error ? (errno = error, -1) : 0;
}

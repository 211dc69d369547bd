// Every way in which a program dies. Each says why on standard error, reports its class, and traps.
#include <cxxabi.h>
#include <unwind.h>

#include <cstdio>
#include <cstring>
#include <exception>
#include <gg/api_error.hpp>
#include <iterator>
#include <new>
#include <typeinfo>
#include <utility>

#include "host.hpp"

using gg::internal_::send;

extern "C" int gg_memory_exhausted;

namespace {

const void* traced;       // the exception whose throw the host's last backtrace shows
bool allocation_refused;  // whether the latest `bad_alloc` came from the memory cap
void* in_flight[16];      // the exceptions that are unwinding the stack, outermost first

// A backtrace costs as much as a hundred throws, and only an uncaught one's is ever read. So once a
// program has thrown many, a place that keeps throwing is no longer traced. A place is known by
// the exception's type and the depth of the stack.
bool worth_tracing(const std::type_info* type) {
    static unsigned long throws;
    static unsigned char by_place[509];
    if (++throws <= 2000 || *type == typeid(gg::api_error)) return true;
    auto place = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) * 31 +
                 reinterpret_cast<std::uintptr_t>(type);
    unsigned char& count = by_place[place % sizeof by_place];
    return count < 8 && ++count;
}

void note_flight(void* exception) {
    if (unsigned depth = std::uncaught_exceptions(); depth < std::size(in_flight))
        in_flight[depth] = exception;
}

// Inlined, since wasmtime reports only the innermost twenty frames.
[[gnu::always_inline]] void trace(const void* exception, const std::type_info* type) {
    if (worth_tracing(type)) {
        send("guest.backtrace", "{}");
        traced = exception;
    } else if (traced == exception) {
        traced = nullptr;  // its memory has been used again
    }
}

void* object_of(const std::exception_ptr& exception) {
    void* object;
    std::memcpy(&object, &exception, sizeof object);
    return object;
}

// `type` is a mangled name. The host demangles it, so that no program links a demangler.
[[noreturn]] void die(const char* kind, const char* type = "", bool thrown_at_backtrace = false) {
    std::fflush(stdout);
    // The report is not on the heap, which may be exhausted.
    static char report[4096];
    char* end = report;
    for (const char* part : {R"({"kind":")", kind, R"(","type":")", type, R"(","traced":)",
                             thrown_at_backtrace ? "true}" : "false}"})
        end = stpncpy(end, part, strnlen(part, 2000));
    send("feedback.report-error", {report, end});
    __builtin_trap();
}

void say(std::initializer_list<const char*> parts) {
    for (const char* part : parts) std::fputs(part, stderr);
}

}  // namespace

extern "C" {

// The host calls this to read the stack, which only a trap reveals.
[[clang::export_name("gg_probe")]] void gg_probe() { __builtin_trap(); }

void abort() { die(gg_memory_exhausted ? "memory" : "abort"); }

[[noreturn]] void gg_fail(const char* message) {
    say({message, "\n"});
    abort();
}

[[noreturn]] void gg_terminate() {
    // An exception that leaves a `noexcept` function arrives here without having been caught.
    if (unsigned depth = std::uncaught_exceptions() - 1; depth < std::size(in_flight))
        abi::__cxa_begin_catch(static_cast<_Unwind_Exception*>(in_flight[depth]) - 1);
    const std::type_info* type = abi::__cxa_current_exception_type();
    if (!type) gg_fail("terminate called without an active exception");
    bool located = traced == object_of(std::current_exception());
    const char* kind = "exception";
    say({"terminating due to uncaught exception of type ", type->name()});
    try {
        abi::__cxa_rethrow();
    } catch (const std::exception& exception) {
        say({": ", exception.what()});
        if (dynamic_cast<const gg::api_error*>(&exception)) kind = "api";
        if (dynamic_cast<const std::bad_alloc*>(&exception) && allocation_refused) kind = "memory";
    } catch (const char* text) {
        say({": ", text ? text : ""});
    } catch (const std::string& text) {
        say({": ", text.c_str()});
    } catch (...) {
    }
    say({"\n"});
    die(kind, type->name(), located);
}

// The stack is gone by the time that `terminate` runs, so the linker routes each throw through
// here.
[[noreturn]] void __real___cxa_throw(void*, std::type_info*, void* (*)(void*));
[[noreturn]] void __wrap___cxa_throw(void* exception, std::type_info* type,
                                     void* (*destroy)(void*)) {
    // The flag moves to the exception, so a program that handles it is no longer out of memory.
    if (*type == typeid(std::bad_alloc)) allocation_refused = std::exchange(gg_memory_exhausted, 0);
    note_flight(exception);
    trace(exception, type);
    __real___cxa_throw(exception, type, destroy);
}

// A rethrow keeps the first throw's trace, unless another exception has taken its place since.
[[noreturn]] void __real___cxa_rethrow();
[[noreturn]] void __wrap___cxa_rethrow() {
    void* exception = object_of(std::current_exception());
    note_flight(exception);
    if (exception && exception != traced) trace(exception, abi::__cxa_current_exception_type());
    __real___cxa_rethrow();
}

void __real___cxa_rethrow_primary_exception(void*);
void __wrap___cxa_rethrow_primary_exception(void* exception) {
    note_flight(exception);
    if (exception != traced) trace(exception, &typeid(std::exception_ptr));
    __real___cxa_rethrow_primary_exception(exception);
}

[[noreturn]] void __real__Exit(int);
[[noreturn]] void __wrap__Exit(int status) {
    if (status) send("guest.backtrace", "{}");
    __real__Exit(status);
}

// The checks that clang writes into the program's own code, where natively the processor faults.
void __ubsan_handle_type_mismatch_minimal_abort() { gg_fail("null pointer dereference"); }
void __ubsan_handle_divrem_overflow_minimal_abort() { gg_fail("integer division by zero"); }
void __ubsan_handle_out_of_bounds_minimal_abort() { gg_fail("array index out of bounds"); }
void __ubsan_handle_missing_return_minimal() {
    gg_fail("reached the end of a function that must return a value");
}

[[noreturn]] void gg_stack_overflow() { gg_fail("stack overflow: the 8 MiB stack is used up"); }
}

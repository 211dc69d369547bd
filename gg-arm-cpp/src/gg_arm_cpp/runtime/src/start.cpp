// Does what a C runtime does before `main`.
#include <cstdio>
#include <cstdlib>
#include <exception>

extern "C" {
void __wasm_call_ctors();
void gg_start_main_thread();
void gg_enter_workspace();
[[noreturn]] void gg_terminate();

// clang gives `main` one of these two names. The strong reference makes its absence a link error.
int __main_argc_argv(int argc, char** argv);
[[gnu::weak]] int __main_void() {
    static char name[] = "program";
    static char* arguments[] = {name, nullptr};
    return __main_argc_argv(1, arguments);
}

[[clang::export_name("_start")]] void _start() {
    // As on a terminal, so that what was printed survives a trap or a timeout.
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    std::set_terminate(gg_terminate);
    gg_start_main_thread();
    gg_enter_workspace();
    setenv("TZ", "UTC", 0);  // `current_zone` throws if nothing names a zone.
    // WebAssembly unwinds out of the module unless something catches, and `terminate` never runs.
    try {
        __wasm_call_ctors();
        std::exit(__main_void());
    } catch (...) {
        std::terminate();
    }
}
}

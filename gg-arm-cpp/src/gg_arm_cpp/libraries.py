"""Builds libc and libc++ from the sources in the `ziglang` wheel, and the downloaded libraries.

Zig builds neither of the first two for 64-bit WebAssembly, nor with exceptions.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gg_arm_cpp.clang import EXCEPTIONS, RUNTIME, c_flags, cxx_flags, zig, zig_sources
from gg_arm_cpp.headers import patch
from gg_core.arm import run_installer

ARCHIVE = "libstandard.a"

WASI_TOP = "libc/wasi/libc-top-half"
WASI_BOTTOM = "libc/wasi/libc-bottom-half"

# musl's sources, by folder. wasi-libc's file of the same name takes the place of any of them.
MUSL = {
    "complex": "*",
    "conf": "*",
    "ctype": "*",
    "dirent": "alphasort versionsort",
    "env": "clearenv getenv putenv setenv unsetenv __stack_chk_fail",
    "errno": "strerror",
    "exit": "assert at_quick_exit atexit exit quick_exit",
    "fcntl": "creat",
    "fenv": "fe*",
    "internal": "defsysinfo floatscan intscan libc shgetc",
    "legacy": "getpagesize",
    "locale": "[_cfilnpsuw]* duplocale",
    "math": "*",
    "misc": "basename dirname getopt* nftw realpath",
    "multibyte": "*",
    "network": "hton? ntoh? in6addr_* inet_[anp]*",
    "prng": "random",
    "regex": "*",
    "stdio": "*",
    "stdlib": "*",
    "string": "*",
    "temp": "mk*",
    "thread": "pthread_equal pthread_mutex*_init pthread_mutex*_destroy pthread_mutexattr_settype",
    "time": "__*_to_* asctime* ctime* difftime gmtime* localtime *ftime strptime timegm "
    "timespec_get",
}
# WASI cannot support these sources, or runtime/ replaces them.
LEFT_OUT = frozenset(
    """
    __lockfile flockfile ftrylockfile funlockfile gets pclose popen remove rename tempnam tmpfile
    tmpnam pthread_create pthread_join pthread_detach pthread_mutex_lock
    pthread_mutex_trylock pthread_mutex_unlock pthread_mutex_timedlock pthread_cond_wait
    pthread_cond_timedwait pthread_getattr_np nanosleep sched_yield sbrk abort __main_void
    cxa_noexception cxa_thread_atexit stdlib_new_delete int128_builtins
    """.split()  # noqa: SIM905
)
# These sources of AWS-LC give OpenSSL's message digests and HMAC.
DIGESTS = {
    "crypto/fipsmodule": "sha/sha1 sha/sha256 sha/sha512 sha/sha3 sha/keccak1600 md5/md5 "
    "digest/digest digest/digests evp/p_hmac hmac/hmac",
    "crypto": "mem err/err thread_none",
    "generated-src": "err_data",
}
NARROWED = (
    "environ_sizes_get", "fd_pread", "fd_prestat_get", "fd_pwrite", "fd_read", "fd_readdir",
    "fd_write", "path_readlink", "poll_oneoff",
)  # fmt: skip


Step = tuple[str | Path, ...]
"""The arguments of a zig command that leaves object files in the folder that it is run in."""


def build_libraries(headers: Path, downloads: Path, folder: Path) -> None:
    scratch = folder / "objects"
    steps = [*_own(headers, downloads), *_zig_parts(scratch), *_libcxx(headers), *_libc(headers)]
    steps += [*_time_zones(headers, scratch), *_downloaded(headers, downloads)]

    def run(number: int, step: Step) -> list[Path]:
        output = scratch / str(number)
        output.mkdir(parents=True)
        caches = dict.fromkeys(("ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"), str(scratch))
        run_installer([zig(), *step], output, env=caches)
        return sorted(output.glob("*.o"))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = [o for made in pool.map(run, range(len(steps)), steps) for o in made]
    run_installer([zig(), "ar", "qcs", ARCHIVE, *objects], folder)
    shutil.rmtree(scratch)


def _compile(flags: Iterable[str], files: Iterable[Path], batch: int) -> Iterator[Step]:
    kept = sorted(file for file in files if file.stem not in LEFT_OUT)
    for start in range(0, len(kept), batch):
        yield ("clang", *flags, "-w", "-DNDEBUG", "-c", *kept[start : start + batch])


def _include(*folders: str) -> list[str]:
    return [f"-I{zig_sources() / folder}" for folder in folders]


def _own(headers: Path, downloads: Path) -> Iterator[Step]:
    flags = [*c_flags(headers), "-std=gnu23", "-O2", "-fno-builtin", "-mexception-handling"]
    flags += [f"-I{downloads}/dlmalloc", "-fno-strict-aliasing"]
    # Without this feature, LLVM makes each thread-local variable a global.
    flags.append("-matomics")
    yield from _compile(flags, (RUNTIME / "libc").glob("*.[cs]"), 8)


def _zig_parts(scratch: Path) -> Iterator[Step]:
    """Builds the parts of libc and of the compiler's runtime that are written in Zig."""
    options = ("-target", "wasm64-wasi-musl", "-lc", "-OReleaseFast", "-fstrip", "-fno-builtin")
    shutil.copytree(zig_sources() / "compiler_rt", scratch / "compiler_rt")
    support = shutil.copy(zig_sources() / "compiler_rt.zig", scratch)
    # On this target, LLVM expects a comparison of long doubles to give 32 bits.
    patch(scratch / "compiler_rt/comparef.zig", "builtin.cpu.arch.isAARCH64()", "true")
    for source in (zig_sources() / "c.zig", support):
        yield ("build-obj", source, *options, "-fsingle-threaded")


def _libc_flags(headers: Path) -> list[str]:
    flags = [*c_flags(headers), "-std=gnu17", "-O2", "-fno-trapping-math", "-D_Thread_local="]
    return [*flags, "-DBULK_MEMORY_THRESHOLD=32", *_include(f"{WASI_BOTTOM}/cloudlibc/src")]


def _musl_headers() -> list[str]:
    roots, parts = (WASI_TOP, "libc"), ("include", "internal")
    return _include(*(f"{root}/musl/src/{part}" for part in parts for root in roots))


def _musl_flags(headers: Path) -> list[str]:
    folders = (f"{WASI_TOP}/musl/arch/wasm32", "libc/musl/arch/generic")
    private = _include(*folders, f"{WASI_TOP}/headers/private")
    # Only code for real threads, which is left out, would compare and swap a pointer.
    return [*_libc_flags(headers), *_musl_headers(), *private, "-Da_cas_p=a_cas_p"]


def _time_zones(headers: Path, scratch: Path) -> Iterator[Step]:
    """Builds musl's own sources for local time, since wasi-libc's know only UTC."""
    folder = "libc/musl/src/time"
    zones = Path(shutil.copy(zig_sources() / folder / "__tz.c", scratch))
    patch(zones, "libc.secure", "0")  # WASI has no set-user-ID programs.
    users = [zig_sources() / folder / name for name in ("localtime_r.c", "mktime.c")]
    yield from _compile([*_musl_flags(headers), *_include(folder)], [zones, *users], 3)


def _downloaded(headers: Path, downloads: Path) -> Iterator[Step]:
    common = [*c_flags(headers), "-O2"]
    yield from _compile([*common, "-DHAVE_UNISTD_H"], (downloads / "zlib").glob("*.c"), 40)
    root = downloads / "aws-lc"
    flags = [*common, "-DOPENSSL_NO_ASM", "-DBORINGSSL_IMPLEMENTATION"]
    # AWS-LC builds these sources as one unit, which includes these headers first.
    shared = ("service_indicator/internal.h", "cpucap/internal.h", "delocate.h")
    flags += [f"-include{root}/crypto/fipsmodule/{name}" for name in shared]
    files = (root / part / f"{name}.c" for part in DIGESTS for name in DIGESTS[part].split())
    yield from _compile(flags, files, 40)


def _libc(headers: Path) -> Iterator[Step]:
    sources = zig_sources()
    common, top = _libc_flags(headers), _musl_flags(headers)
    for part, patterns in MUSL.items():
        files = {
            file.name: file
            for root in ("libc", WASI_TOP)
            for pattern in patterns.split()
            for file in (sources / root / "musl/src" / part).glob(f"{pattern}.c")
        }
        yield from _compile(top, files.values(), 40)
    yield from _compile(top, (sources / "libc/wasi/thread-stub").glob("*.c"), 40)
    yield from _compile(top, (sources / WASI_TOP / "sources").glob("*.c"), 40)
    yield from _compile(
        [*top, *EXCEPTIONS], [sources / WASI_TOP / "musl/src/setjmp/wasm32/rt.c"], 1
    )

    bottom = [*common, *_include(f"{WASI_BOTTOM}/headers/private"), *_musl_headers()]
    bottom += _include(f"{WASI_BOTTOM}/cloudlibc/src/include")
    for part in ("cloudlibc", "sources"):
        found = (sources / WASI_BOTTOM / part).rglob("*.c")
        yield from _compile(bottom, (f for f in found if f.stem != "__wasilibc_real"), 40)
    renames = [f"-D__wasi_{name}=narrow_{name}" for name in NARROWED]
    yield from _compile(
        [*bottom, *renames], [sources / WASI_BOTTOM / "sources/__wasilibc_real.c"], 1
    )
    for part in ("clocks", "getpid", "mman", "signal"):
        yield from _compile(common, (sources / WASI_BOTTOM / part).glob("*.c"), 40)


def _libcxx(headers: Path) -> Iterator[Step]:
    sources = zig_sources()
    # libc++ is optimised for size, since wasmtime compiles a program's copy on every turn.
    common = [*cxx_flags(headers), "-Os", "-D_LIBCPP_BUILDING_LIBRARY", *_include("libcxx/src")]
    common += [f"-ffile-prefix-map={headers}/c++/=", f"-ffile-prefix-map={sources}/="]
    library = [*common, "-DLIBCXX_BUILDING_LIBCXXABI", *_include("libcxx/libc")]
    library += ["-DLIBC_NAMESPACE=__llvm_libc_common_utils", f"-include{RUNTIME}/libc/missing.h"]
    for pattern in ("*.cpp", "filesystem/*.cpp", "ryu/*.cpp", "experimental/[ct]*.cpp"):
        yield from _compile(library, (sources / "libcxx/src").glob(pattern), 3)
    unwind = _include("libunwind/include")
    abi = [*common, *unwind, "-D_LIBCXXABI_BUILDING_LIBRARY", "-D_LIBCXXABI_HAS_NO_THREADS"]
    abi.append("-DLIBCXXABI_SILENT_TERMINATE")
    yield from _compile(abi, (sources / "libcxxabi/src").glob("*.cpp"), 6)
    unwinder = [*c_flags(headers), *EXCEPTIONS, *unwind, "-Os", "-D_LIBUNWIND_HIDE_SYMBOLS"]
    unwinder.append("-D__WASM_EXCEPTIONS__")
    yield from _compile(unwinder, [sources / "libunwind/src/Unwind-wasm.c"], 1)

//! WASI has no file modes, so every file would be `readonly()`. The host gives them by path.

use std::ffi::{CStr, c_char, c_int};
use std::sync::Mutex;

use crate::host;

/// The start of the C library's `struct stat`.
#[repr(C)]
struct Status {
    identity: [u64; 3],
    mode: u32,
}

unsafe extern "C" {
    fn __real___wasilibc_nocwd_openat_nomode(at: c_int, path: *const c_char, flags: c_int) -> c_int;
    fn __real___wasilibc_nocwd_fstatat(
        at: c_int,
        path: *const c_char,
        status: *mut Status,
        flags: c_int,
    ) -> c_int;
    fn __real_fstat(descriptor: c_int, status: *mut Status) -> c_int;
}

/// The path with which each descriptor was last opened.
static PATHS: Mutex<Vec<Option<String>>> = Mutex::new(Vec::new());

fn path_of(descriptor: c_int) -> Option<String> {
    let opened = PATHS.lock().ok()?.get(descriptor as usize).cloned().flatten();
    opened.or_else(|| host::folder_name(descriptor))
}

unsafe fn path_in(folder: c_int, path: *const c_char) -> Option<String> {
    Some(path_of(folder)? + "/" + unsafe { CStr::from_ptr(path) }.to_str().ok()?)
}

fn mode(path: Option<String>, follow: bool) -> u32 {
    let json = |path: String| format!(r#"{{"path":{},"follow":{follow}}}"#, host::quote(&path));
    path.and_then(|path| host::ask("guest.mode", &json(path))).unwrap_or(0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap___wasilibc_nocwd_openat_nomode(
    at: c_int,
    path: *const c_char,
    flags: c_int,
) -> c_int {
    let descriptor = unsafe { __real___wasilibc_nocwd_openat_nomode(at, path, flags) };
    if let Ok(index) = usize::try_from(descriptor) {
        let opened = unsafe { path_in(at, path) };
        if let Ok(mut paths) = PATHS.lock() {
            let length = paths.len().max(index + 1);
            paths.resize(length, None);
            paths[index] = opened;
        }
    }
    descriptor
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap___wasilibc_nocwd_fstatat(
    at: c_int,
    path: *const c_char,
    status: *mut Status,
    flags: c_int,
) -> c_int {
    const NO_FOLLOW: c_int = 1;
    unsafe {
        let result = __real___wasilibc_nocwd_fstatat(at, path, status, flags);
        if result == 0 {
            (*status).mode |= mode(path_in(at, path), flags & NO_FOLLOW == 0);
        }
        result
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_fstat(descriptor: c_int, status: *mut Status) -> c_int {
    unsafe {
        let result = __real_fstat(descriptor, status);
        if result == 0 {
            (*status).mode |= mode(path_of(descriptor), true);
        }
        result
    }
}

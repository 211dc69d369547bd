//! The start-up object of every program, in the place of the C library's `crt1-command.o`.

mod heap;
mod host;
mod modes;
mod wrappers;

use std::ffi::c_int;

unsafe extern "C" {
    fn __wasm_call_ctors();
    fn __main_void() -> c_int;
}

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    fn fd_renumber(from: c_int, to: c_int) -> c_int;
    fn proc_exit(status: c_int) -> !;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn _start() {
    unsafe {
        enter_workspace();
        __wasm_call_ctors();
        match __main_void() {
            0 => {}
            status => proc_exit(status),
        }
    }
}

/// gg opens the workspace twice: as `.`, which the C library would take for `/`, and by its real
/// path. Keeping the second alone makes absolute paths and `current_dir` mean what they do outside.
fn enter_workspace() {
    const AS_DOT: c_int = 3;
    const BY_PATH: c_int = 4;
    let Some(workspace) = host::folder_name(BY_PATH) else { return };
    // The C library stops at the first gap in the descriptors, so the last folder fills this one.
    let last = (BY_PATH..).take_while(|&folder| host::folder_name(folder).is_some()).last();
    unsafe { fd_renumber(last.unwrap_or(BY_PATH), AS_DOT) };
    _ = std::env::set_current_dir(workspace);
}

/// The host calls this for `guest.backtrace`, since only a trap shows it the stack.
#[unsafe(no_mangle)]
extern "C" fn gg_probe() {
    core::arch::wasm32::unreachable()
}

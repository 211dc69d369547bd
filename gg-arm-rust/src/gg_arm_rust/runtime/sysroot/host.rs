//! What the start-up object asks of the host. A program need not link the SDK or `serde_json`.

use std::ffi::c_int;

#[link(wasm_import_module = "gg")]
unsafe extern "C" {
    fn call(name: *const u8, name_len: usize, json: *const u8, json_len: usize) -> usize;
    fn take(destination: *mut u8);
}

#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    fn fd_prestat_get(descriptor: c_int, tag_and_length: &mut [usize; 2]) -> c_int;
    fn fd_prestat_dir_name(descriptor: c_int, name: *mut u8, capacity: usize) -> c_int;
}

/// Makes one of the sandbox's reserved calls, and returns its result if that is a whole number.
pub fn ask(operation: &str, json: &str) -> Option<u32> {
    // SAFETY: the host reads the two texts, then writes as many bytes as it announced.
    let reply = unsafe {
        let length = call(operation.as_ptr(), operation.len(), json.as_ptr(), json.len());
        let mut reply = vec![0; length];
        take(reply.as_mut_ptr());
        String::from_utf8_unchecked(reply)
    };
    reply.strip_prefix(r#"{"ok":"#)?.trim_matches([' ', '}']).parse().ok()
}

/// Writes a JSON string.
pub fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' | ..' ' => format!("\\u{:04x}", c as u32),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Returns the path of a folder that gg opened for the program.
pub fn folder_name(descriptor: c_int) -> Option<String> {
    let mut status = [0; 2];
    // SAFETY: WASI writes a name of the length that it gave, in UTF-8.
    unsafe {
        (fd_prestat_get(descriptor, &mut status) == 0).then(|| {
            let mut name = vec![0; status[1]];
            fd_prestat_dir_name(descriptor, name.as_mut_ptr(), name.len());
            String::from_utf8_unchecked(name)
        })
    }
}

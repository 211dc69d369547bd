//! The linker sends calls of these functions of the standard library here. sysroot.py finds each
//! one's mangled name, and passes it in a variable.

use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Output};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{fmt, io};

use crate::host;

/// Defines a wrapper, in whose body `$name` is the function that it wraps.
macro_rules! wrap {
    ($(fn $name:ident($($argument:ident: $type:ty)?) -> $result:ty $body:block)*) => {$(
        #[unsafe(export_name = concat!("__wrap_", env!(concat!("WRAP_", stringify!($name)))))]
        fn $name($($argument: $type)?) -> $result {
            unsafe extern "Rust" {
                #[allow(dead_code)]
                #[link_name = concat!("__real_", env!(concat!("WRAP_", stringify!($name))))]
                safe fn $name($($argument: $type)?) -> $result;
            }
            $body
        }
    )*};
}

/// Set while the standard library prints the `Err` that `main` returned. Nothing else tells that
/// text from an `eprintln!`.
#[unsafe(export_name = "gg_main_failed")]
static MAIN_FAILED: AtomicBool = AtomicBool::new(false);

fn refuse(command: &Command) {
    let program = host::quote(&command.get_program().to_string_lossy());
    host::ask("guest.refused", &format!(r#"{{"kind":"process","subject":{program}}}"#));
}

wrap! {
    fn attempt_print_to_stderr(text: fmt::Arguments) -> () {
        MAIN_FAILED.store(true, Ordering::Relaxed);
        attempt_print_to_stderr(text)
    }

    fn temp_dir() -> PathBuf {
        PathBuf::from("/tmp")
    }

    // Programs put this in the names of temporary files. The C library's `getpid` gives the same.
    fn id() -> u32 {
        42
    }

    fn spawn(command: &mut Command) -> io::Result<Child> {
        refuse(command);
        spawn(command)
    }

    fn output(command: &mut Command) -> io::Result<Output> {
        refuse(command);
        output(command)
    }

    fn status(command: &mut Command) -> io::Result<ExitStatus> {
        refuse(command);
        status(command)
    }
}

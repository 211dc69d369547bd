use std::process::Command;

fn main() {
    _ = Command::new("git").arg("status").output();
}

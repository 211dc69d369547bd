use std::fs::{self, File, OpenOptions};
use std::io::Write;

fn main() -> std::io::Result<()> {
    let folder = std::env::temp_dir().join(format!("work \"{}\"", std::process::id()));
    fs::create_dir_all(folder.join("a/b"))?;
    fs::write(folder.join("first"), "one\n")?;
    writeln!(OpenOptions::new().append(true).open(folder.join("first"))?, "two")?;
    fs::copy(folder.join("first"), folder.join("a/b/copy"))?;
    fs::rename(folder.join("a/b/copy"), folder.join("a/b/moved"))?;
    print!("{}", fs::read_to_string(folder.join("a/b/moved"))?);
    let listed = fs::read_dir(folder.join("a/b"))?.next().unwrap()?;
    for status in [listed.metadata()?, File::open("notes.txt")?.metadata()?, fs::metadata("data")?] {
        println!("{}", status.permissions().readonly());
    }
    fs::remove_dir_all(&folder)?;
    println!("{}", folder.exists());
    Ok(())
}

use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = env::temp_dir().join("kept.txt");
    fs::write(&path, "kept for later")?;
    Ok(gg::views::open_text("temporary_file", &fs::read_to_string(path)?)?)
}

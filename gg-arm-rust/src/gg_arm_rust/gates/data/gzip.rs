use std::fs::File;
use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut text = String::new();
    GzDecoder::new(File::open("access.log.gz")?).read_to_string(&mut text)?;
    let mut again = GzEncoder::new(File::create("/tmp/again.gz")?, Compression::default());
    again.write_all(text.as_bytes())?;
    again.finish()?;
    Ok(gg::views::open_text("gzip", &text)?)
}

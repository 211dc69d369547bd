use sha2::{Digest, Sha256};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let digest = Sha256::digest(std::fs::read("access.log")?);
    Ok(gg::views::open_text("sha256", &format!("{digest:x}"))?)
}

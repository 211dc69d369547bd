fn main() -> Result<(), Box<dyn std::error::Error>> {
    gg::views::open_text("relative", &std::fs::read_to_string("folder/note.txt")?)?;
    Ok(())
}

use std::time::Duration;

use gg::views;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    views::open_text("before", "the fault")?;
    std::thread::sleep(Duration::from_secs(60)); // FAULT
    Ok(())
}

#[rustfmt::skip]
fn wander(mut at: u64) -> u64 {
    while at != 0 { at = at * 3 % 1_000_003 } // FAULT
    at
}

fn main() -> Result<(), gg::ApiError> {
    gg::views::open_text("before", "the fault")?;
    let end = wander(std::env::args().count() as u64); // CALLER
    gg::views::open_text("after", &end.to_string())
}

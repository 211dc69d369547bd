use jiff::Timestamp;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut times = Vec::new();
    for instant in ["2024-03-31T00:30:00Z", "2024-03-31T01:30:00Z"] {
        let local = instant.parse::<Timestamp>()?.in_tz("Europe/Berlin")?;
        times.push(local.strftime("%F %R").to_string());
    }
    Ok(gg::views::open_text("time_zones", &times.join("\n"))?)
}

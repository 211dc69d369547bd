use jiff::{Timestamp, ToSpan};

#[derive(serde::Deserialize, serde::Serialize)]
struct Visit {
    name: String,
    at: Timestamp,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = "name,at\n\"Doe, \"\"J\"\"\",2024-10-26T22:30:00Z\nZoë,2024-03-30T01:30:00Z\n";
    let mut out = csv::Writer::from_writer(std::io::stdout());
    for visit in csv::Reader::from_reader(text.as_bytes()).deserialize() {
        let Visit { name, at } = visit?;
        let next_day = at.in_tz("Europe/Berlin")?.checked_add(1.day())?;
        out.serialize(Visit { name: format!("{name} {next_day}"), at: next_day.timestamp() })?;
    }
    Ok(out.flush()?)
}

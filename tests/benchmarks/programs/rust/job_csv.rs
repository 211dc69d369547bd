use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut totals: HashMap<String, u64> = HashMap::new();
    for line in BufReader::new(File::open("sales.csv")?).lines() {
        let line = line?;
        let fields: Vec<&str> = line.split(',').collect();
        let amount = fields[4].parse::<u64>()? * fields[5].parse::<u64>()?;
        *totals.entry(fields[2].to_string()).or_default() += amount;
    }
    println!("{} {}", totals.len(), totals.values().sum::<u64>());
    Ok(())
}

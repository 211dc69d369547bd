use std::fs::File;
use std::io::{BufRead, BufReader};

use regex::Regex;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let pattern = Regex::new(r"T(\d\d):\d\d:\d\dZ,region(\d+),")?;
    let mut sum = 0;
    for line in BufReader::new(File::open("sales.csv")?).lines() {
        if let Some(found) = pattern.captures(&line?) {
            sum += found[1].parse::<u64>()? + found[2].parse::<u64>()?;
        }
    }
    println!("{sum}");
    Ok(())
}

use regex::Regex;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let log = std::fs::read_to_string("access.log")?;
    let pair = Regex::new(r"(\w+)=(\d+)")?;
    let pairs = pair.captures_iter(&log).map(|found| found.extract().1);
    let times: Vec<&str> = pairs.filter(|[key, _]| *key == "ms").map(|[_, ms]| ms).collect();
    Ok(gg::views::open_text("regex", &times.join(","))?)
}

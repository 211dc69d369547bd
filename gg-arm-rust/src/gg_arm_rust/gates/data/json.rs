use serde_json::{Value, json};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let orders: Vec<Value> = serde_json::from_slice(&std::fs::read("orders.json")?)?;
    let total: u64 = orders.iter().filter_map(|order| order["count"].as_u64()).sum();
    Ok(gg::views::open_text("json", &json!({ "total": total }).to_string())?)
}

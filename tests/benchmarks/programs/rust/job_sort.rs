fn main() {
    let mut x: u64 = 1;
    let mut values = Vec::new();
    for _ in 0..1_000_000 {
        x = x * 48271 % 2147483647;
        values.push(x);
    }
    values.sort();
    let mut hash = 0;
    for value in &values {
        hash = (hash * 31 + value) % 1000000007;
    }
    let close = values.windows(2).filter(|pair| pair[1] - pair[0] < 1000).count();
    println!("{hash} {close}");
}

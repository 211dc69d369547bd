use std::net::TcpStream;

fn main() -> std::io::Result<()> {
    TcpStream::connect("127.0.0.1:9").map(drop)
}

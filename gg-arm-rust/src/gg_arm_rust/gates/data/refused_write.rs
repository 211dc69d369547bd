fn main() -> Result<(), gg::ApiError> {
    _ = std::fs::write("report.md", "# Report\n");
    gg::views::open_text("refused_write", "went on")
}

require "gg"

File.write("report.md", "lost") rescue nil
GG::Views.open_text("refused_write", "went on")

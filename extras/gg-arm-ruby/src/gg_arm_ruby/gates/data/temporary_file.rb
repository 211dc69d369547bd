require "gg"
require "tempfile"

file = Tempfile.create("note")
file.write("kept for later")
file.close
GG::Views.open_text("temporary_file", File.read(file.path))

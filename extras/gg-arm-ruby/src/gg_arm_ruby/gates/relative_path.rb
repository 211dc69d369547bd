require "gg"

GG::Views.open_text("relative", File.read("folder/note.txt"))

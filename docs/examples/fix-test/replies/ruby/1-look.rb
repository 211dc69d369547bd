require "gg"

GG::Views.open_file("stats.py")
GG::Views.open_docs_view(GG::Shell.method(:run))
GG::Views.open_docs_view(GG::Files.method(:edit_file))

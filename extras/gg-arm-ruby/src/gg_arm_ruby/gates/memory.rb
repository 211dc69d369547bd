require "gg"

GG::Views.open_text("before", "the fault")
kept = []
loop { kept << "x" * (1 << 24) }

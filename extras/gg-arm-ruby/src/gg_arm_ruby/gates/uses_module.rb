require "gg"
require "lib/gate_tools" # IMPORT

GG::Views.open_text("twice", GateTools.twice(21).to_s)

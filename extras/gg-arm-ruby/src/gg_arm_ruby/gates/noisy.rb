require "gg"

GG::Views.open_text("before", "the fault")
warn "to standard error"
raise "thrown on purpose"

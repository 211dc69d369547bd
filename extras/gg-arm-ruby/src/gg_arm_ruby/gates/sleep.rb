require "gg"

GG::Views.open_text("before", "the fault")
sleep 60

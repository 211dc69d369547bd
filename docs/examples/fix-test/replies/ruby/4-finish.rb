require "gg"

GG::Session.finish("median() now averages the two middle values when the count is even.")

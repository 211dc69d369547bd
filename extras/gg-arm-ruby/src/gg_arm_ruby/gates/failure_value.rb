require "gg"

# A comment, and a call over several lines,
# so that a miscounted line shows.
GG::Views.open_text(
  "before",
  "the fault",
)
abort "the totals differ"

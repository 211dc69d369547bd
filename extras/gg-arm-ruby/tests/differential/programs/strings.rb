text = "  The quick brown fox  "
p text.strip.split.map(&:capitalize), text.squeeze(" ").tr("a-m", "n-z"), text.index("quick"), "az".succ
puts <<~TEXT.lines.map.with_index(1) { |line, number| "#{number}: #{line}" }
  one
    two
TEXT

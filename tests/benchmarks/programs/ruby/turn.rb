require "gg"

top = GG::Files.read_file("words.txt").contents.split.tally.max_by(10) { |_, count| count }
GG::Views.open_text("words", [*top.map { |word, count| "#{word} #{count}" }, 1000001].join("\n"))

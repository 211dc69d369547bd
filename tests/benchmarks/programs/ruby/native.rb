top = File.read("words.txt").split.tally.max_by(10) { |_, count| count }
puts top.map { |word, count| "#{word} #{count}" }, 1000001

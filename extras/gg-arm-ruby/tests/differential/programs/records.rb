Point = Data.define(:x, :y)
Entry = Struct.new(:name, :count, keyword_init: true)
entry = Entry.new(name: "a", count: 1)
entry.count += 1
p Point.new(1, 2).with(y: 5), Point.new(1, 2) == Point.new(x: 1, y: 2), entry, entry.to_h

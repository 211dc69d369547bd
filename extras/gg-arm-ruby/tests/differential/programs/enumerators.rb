fibonacci = Enumerator.new do |out|
  a, b = 0, 1
  loop { out << a; a, b = b, a + b }
end
p fibonacci.lazy.select(&:even?).first(8), Array.new(5) { fibonacci.next }
p [1, 2, 4, 5, 7].chunk_while { |a, b| b == a + 1 }.to_a

edges = Hash.new { |_, node| node < 1000 ? [node + 1] : [] }
visit = lambda do |node, seen|
  GC.start if node == 900
  edges[node].each { |other| visit.call(other, seen) if seen.add?(other) }
  seen
end
p visit.call(0, Set[]).size

def depth(n) = n.zero? ? 0 : (1..1).each { return [n].map { depth(it - 1) + 1 }.max }
p depth(500), [[1, 2]].map { |a, b| a + b }, %w[a b].map.with_index { |x, i| x * i }, (1...4).each.size

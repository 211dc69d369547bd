a, b = Set[1, 2, 3], (2..5).to_set
p (a & b).to_a, (a | b).to_a, (a - b).to_a, a.subset?(b), (1..10).step(3).to_a, ("a".."e").to_a

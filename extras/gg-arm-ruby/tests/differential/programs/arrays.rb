numbers = [5, 3, 8, 1, 9, 2, 8]
p numbers.sort, numbers.uniq, numbers.minmax, numbers.sum, numbers.each_slice(3).to_a
p numbers.each_cons(2).map { |a, b| b - a }, numbers.partition(&:even?), numbers.rotate(2)
p [[1, 2], [3, 4]].transpose, [1, 2, 3].combination(2).to_a, [1, [2, [3, nil]]].flatten.compact

def twice = [yield(1), yield(2)]
add = ->(a, b) { a + b }
p twice { it * 10 }, add.curry[1][2], (add.curry[1] >> :to_s.to_proc).call(4)
p(catch(:done) { 10.times { |n| throw :done, n if n * n > 20 } })

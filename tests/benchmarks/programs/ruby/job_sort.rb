x = 1
numbers = Array.new(1_000_000) { x = x * 48_271 % 2_147_483_647 }.sort
digest = numbers.reduce(0) { |h, number| (h * 31 + number) % 1_000_000_007 }
puts "#{digest} #{numbers.each_cons(2).count { |a, b| b - a < 1000 }}"

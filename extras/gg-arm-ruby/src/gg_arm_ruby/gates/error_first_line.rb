x = 1 oops
puts "never"

puts "never"
x = 1 oops

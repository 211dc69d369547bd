at_exit { puts "last" }
at_exit { puts "second" }
puts "first" if __FILE__ == $PROGRAM_NAME
exit

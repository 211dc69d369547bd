puts "printed only"

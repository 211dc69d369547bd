total = 0
File.foreach("sales.csv") do |line|
  total += $1.to_i + $2.to_i if line =~ /T(\d\d):\d\d:\d\dZ,region(\d+),/
end
puts total

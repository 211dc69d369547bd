totals = Hash.new(0)
File.foreach("sales.csv") do |line|
  _, _, region, _, count, cents = line.split(",")
  totals[region] += count.to_i * cents.to_i
end
puts "#{totals.size} #{totals.values.sum}"

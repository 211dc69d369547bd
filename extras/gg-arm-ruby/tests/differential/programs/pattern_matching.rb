[{name: "rope", sizes: [1, 2, 3]}, [1, "two"], 4.5, nil].each do |value|
  case value
  in {name: String => name, sizes: [first, *rest]} then p [name, first, rest]
  in [Integer, String] then puts "a pair"
  in 1.0..5.0 then puts "in range"
  else puts "other"
  end
end

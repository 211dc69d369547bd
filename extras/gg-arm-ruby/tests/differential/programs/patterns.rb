log = "GET /a status=200 ms=12\nPOST /b status=500 ms=340"
p log.scan(/(\w+)=(\d+)/), log.match(/(?<verb>POST) (?<path>\S+)/).named_captures
puts log.gsub(/\d+/) { |digits| digits.to_i + 1 }, "Éa1"[/\p{Upper}\p{L}+/]

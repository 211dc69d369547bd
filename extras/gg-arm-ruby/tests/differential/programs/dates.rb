require "date"
day = Date.parse("2024-02-28")
puts day + 2, day >> 12, (Date.new(2025, 1, 1) - day).to_i, day.cweek, day.strftime("%A %-d %B %Y")

1.upto(1000) { |n| warn "flood #{n}" }
raise "thrown on purpose"

require "time"
moment = Time.iso8601("2024-03-31T00:30:00Z")
puts moment + 3600, moment.getlocal("+05:30").iso8601, moment.yday, Time.at(2**33).utc, moment.httpdate

require "gg"

pairs = File.read("access.log").scan(/(\w+)=(\d+)/)
GG::Views.open_text("regex", pairs.select { it.first == "ms" }.map(&:last).join(","))

require "gg"
require "json"

orders = JSON.parse(File.read("orders.json"))
GG::Views.open_text("json", {total: orders.sum { it["count"] }}.to_json)

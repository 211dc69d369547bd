require "json"
order = JSON.parse('{"id": 5000000000, "items": [{"name": "café", "price": 2.5}], "note": null}')
puts JSON.pretty_generate(order), order["items"].to_json
p((JSON.parse("{") rescue $!.class))

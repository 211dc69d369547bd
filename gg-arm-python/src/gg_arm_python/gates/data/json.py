import json

import gg

with open("orders.json") as file:
    total = sum(order["count"] for order in json.load(file))
gg.views.open_text("json", json.dumps({"total": total}))

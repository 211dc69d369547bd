from datetime import datetime
from zoneinfo import ZoneInfo

import gg

instants = map(datetime.fromisoformat, ["2024-03-31T00:30:00Z", "2024-03-31T01:30:00Z"])
local = [f"{each.astimezone(ZoneInfo('Europe/Berlin')):%Y-%m-%d %H:%M}" for each in instants]
gg.views.open_text("time_zones", "\n".join(local))

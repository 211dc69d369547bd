import re
from pathlib import Path

import gg

pairs = re.findall(r"(\w+)=(\d+)", Path("access.log").read_text())
gg.views.open_text("regex", ",".join(value for key, value in pairs if key == "ms"))

import contextlib
from pathlib import Path

import gg

with contextlib.suppress(OSError):
    Path("report.md").write_text("the report")
gg.views.open_text("refused_write", "went on")

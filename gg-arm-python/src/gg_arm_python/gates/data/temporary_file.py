import tempfile
from pathlib import Path

import gg

with tempfile.NamedTemporaryFile("w", delete=False) as file:
    file.write("kept for later")
gg.views.open_text("temporary_file", Path(file.name).read_text())

import os

import gg

gg.views.open_text("file_modes", f"{os.stat('run.sh').st_mode & 0o777:o}")

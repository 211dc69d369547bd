import hashlib

import gg

with open("access.log", "rb") as file:
    gg.views.open_text("sha256", hashlib.file_digest(file, "sha256").hexdigest())

import gzip

import gg

with gzip.open("access.log.gz", "rt") as file:
    text = file.read()
with gzip.open("/tmp/again.gz", "wt") as file:
    file.write(text)
gg.views.open_text("gzip", text)

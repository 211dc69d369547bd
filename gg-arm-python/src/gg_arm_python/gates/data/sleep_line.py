import time

import gg

gg.views.open_text("before", "the fault")
time.sleep(60)  # FAULT
gg.views.open_text("after", "the fault")

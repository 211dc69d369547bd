import { writeFileSync } from "node:fs";
import * as gg from "gg";

try {
  writeFileSync("report.md", "# Report\n");
} catch {}
gg.views.openText("refused_write", "went on");

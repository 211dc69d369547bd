import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import * as gg from "gg";

const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "work-")), "note.txt");
fs.writeFileSync(file, "kept for later");
gg.views.openText("temporary_file", fs.readFileSync(file, "utf8"));

import { readFileSync } from "node:fs";
import * as gg from "gg";

gg.views.openText("relative", readFileSync("folder/note.txt", "utf8"));

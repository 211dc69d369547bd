import { statSync } from "node:fs";
import * as gg from "gg";

gg.views.openText("file_modes", (statSync("run.sh").mode & 0o777).toString(8));

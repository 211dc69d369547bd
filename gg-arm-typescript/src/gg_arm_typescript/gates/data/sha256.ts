import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import * as gg from "gg";

gg.views.openText("sha256", createHash("sha256").update(readFileSync("access.log")).digest("hex"));

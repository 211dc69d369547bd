import { readFileSync } from "node:fs";
import * as gg from "gg";

const pairs = [...readFileSync("access.log", "utf8").matchAll(/(\w+)=(\d+)/g)];
gg.views.openText("regex", pairs.filter(([, name]) => name === "ms").map(([, , value]) => value).join(","));

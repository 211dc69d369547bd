import * as fs from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";
import * as gg from "gg";

const text = gunzipSync(fs.readFileSync("access.log.gz")).toString("utf8");
fs.writeFileSync("/tmp/again.gz", gzipSync(text));
gg.views.openText("gzip", text);

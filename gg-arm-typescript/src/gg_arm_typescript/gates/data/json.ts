import { readFileSync } from "node:fs";
import * as gg from "gg";

const orders: { count: number }[] = JSON.parse(readFileSync("orders.json", "utf8"));
gg.views.openText("json", JSON.stringify({ total: orders.reduce((sum, { count }) => sum + count, 0) }));

import { readFileSync } from "node:fs";

const totals = new Map<string, number>();
for (const line of readFileSync("sales.csv", "utf8").split("\n")) {
  if (!line) continue;
  const [, , region, , count, cents] = line.split(",");
  totals.set(region, (totals.get(region) ?? 0) + Number(count) * Number(cents));
}
console.log(`${totals.size} ${[...totals.values()].reduce((sum, total) => sum + total, 0)}`);

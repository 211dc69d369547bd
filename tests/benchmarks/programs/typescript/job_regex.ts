import { readFileSync } from "node:fs";

const pattern = /T(\d\d):\d\d:\d\dZ,region(\d+),/;
let sum = 0;
for (const line of readFileSync("sales.csv", "utf8").split("\n")) {
  const found = pattern.exec(line);
  if (found) sum += Number(found[1]) + Number(found[2]);
}
console.log(String(sum));

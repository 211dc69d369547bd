import * as gg from "gg";

function spin(count: number): number {
  while (count >= 0) count++; // FAULT
  return count;
}

gg.views.openText("before", "the fault");
spin(0); // CALLER

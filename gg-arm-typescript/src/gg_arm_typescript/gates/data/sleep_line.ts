import * as gg from "gg";

gg.views.openText("before", "the fault");
await new Promise((resolve) => setTimeout(resolve, 60_000)); // FAULT

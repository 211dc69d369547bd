import * as gg from "gg";

const berlin = new Intl.DateTimeFormat("sv-SE", { timeZone: "Europe/Berlin", dateStyle: "short", timeStyle: "short" });
const instants = ["2024-03-31T00:30:00Z", "2024-03-31T01:30:00Z"];
gg.views.openText("time_zones", instants.map((text) => berlin.format(new Date(text))).join("\n"));

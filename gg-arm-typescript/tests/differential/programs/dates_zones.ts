const instants = ["2024-03-31T00:59:59Z", "2024-03-31T01:00:00Z", "2024-10-27T00:30:00Z", "2024-10-27T01:30:00Z", "1985-12-31T23:05:09Z", "9999-07-01T00:00:00Z"];
for (const timeZone of ["Europe/Berlin", "america/new_york", "Asia/Kolkata", "Australia/Lord_Howe", "Etc/GMT+5", "+05:45", "UTC"]) {
  console.log(new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions());
  console.log(instants.map((text) => new Date(text).toLocaleString("sv-SE", { timeZone })).join(" | "));
}
const date = new Date("2024-07-04T22:05:09.120Z");
for (const locale of ["en-US", "en-CA", "en-GB", "sv", "fr-CA", "lt", "de-DE", "ja-JP"]) {
  const timeZone = "Europe/Berlin";
  console.log(date.toLocaleDateString(locale, { timeZone }), date.toLocaleTimeString(locale, { timeZone, timeZoneName: "short" }));
  console.log(date.toLocaleString(locale, { timeZone, dateStyle: "full", timeStyle: "full" }));
}
const parts = { year: "numeric", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit", timeZoneName: "longOffset" } as const;
console.log(new Intl.DateTimeFormat("en-US", { ...parts, hourCycle: "h23", timeZone: "Asia/Tokyo" }).formatToParts(date));
try {
  date.toLocaleString("en-US", { timeZone: "Europe/Nowhere" });
} catch (error) {
  console.log(String(error));
}

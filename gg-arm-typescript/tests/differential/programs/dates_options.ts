// The guest joins a pattern of the date to one of the time, so this tries many pairs.
let seed = 7;
const pick = <T,>(...choices: T[]): T => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
const locales = "en-US en-AU en-CA en-GB en-IN de-DE es-ES fr-FR fr-CA ja-JP lt-LT sv-SE zh-CN".split(" ");
for (let round = 0; round < 1000; round++) {
  const digits = () => pick("numeric", "2-digit" as const);
  const hour = pick(undefined, digits(), digits());
  const minute = hour && pick(undefined, digits(), digits());
  const second = minute && pick(undefined, digits());
  const options: Intl.DateTimeFormatOptions = {
    weekday: pick(undefined, undefined, "long", "short", "narrow"),
    year: pick(undefined, digits()),
    month: pick(digits(), "long", "short", "narrow"),
    day: pick(undefined, digits(), digits()),
    hour,
    minute,
    second,
    fractionalSecondDigits: second && pick(undefined, 1, 3),
    hour12: pick(undefined, undefined, true, false),
    hourCycle: pick(undefined, undefined, "h11", "h12", "h23", "h24"),
    timeZoneName: hour && pick(undefined, undefined, "short", "long", "shortOffset", "longOffset"),
    timeZone: pick("UTC", "Europe/Berlin", "America/Los_Angeles", "Asia/Kolkata"),
  };
  const locale = pick(...locales);
  console.log(round, new Intl.DateTimeFormat(locale, options).format(1.2e12 + seed * 300));
}

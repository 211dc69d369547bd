// toLocaleLowerCase and toLocaleUpperCase. Few languages have rules of their own.

import { requestedLocale, unsupported } from "gg:intl/locales";

const languageOf = (locales) => requestedLocale(locales).split("-")[0].toLowerCase();
const isTurkic = (language) => language === "tr" || language === "az";

export function toLowerCase(value, locales) {
  const language = languageOf(locales);
  if (language === "lt") unsupported("the case rules of lt");
  return (isTurkic(language) ? String(value).replace(/İ|I\u0307/g, "i").replaceAll("I", "ı") : String(value)).toLowerCase();
}

export function toUpperCase(value, locales) {
  const language = languageOf(locales);
  if (["el", "hy", "lt"].includes(language)) unsupported(`the case rules of ${language}`);
  return (isTurkic(language) ? String(value).replaceAll("i", "İ") : String(value)).toUpperCase();
}

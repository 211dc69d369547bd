// An array's toLocaleString. The engine's own does not pass the locale and the options on.

export const formatItems = (array, locales, options) => Array.from(array, (item) => item?.toLocaleString(locales, options) ?? "").join(",");

import { load } from "gg:boot";
import { write } from "gg:native";

const isPlain = (value) =>
  typeof value === "string" || typeof value === "boolean" || (typeof value === "number" && !Object.is(value, -0));

// Most calls print text and numbers, and need not load the inspector.
function format(values) {
  const hasTemplate = values.length > 1 && typeof values[0] === "string" && values[0].includes("%");
  return !hasTemplate && values.every(isPlain) ? values.join(" ") : load("inspect").format(...values);
}

let margin = "";
const counts = new Map();
const startTimes = new Map();

const printer = (descriptor) => (...values) => {
  const text = format(values);
  write(descriptor, `${margin}${margin ? text.replaceAll("\n", `\n${margin}`) : text}\n`);
};
const log = printer(1);

/** The model reads standard error when its program fails, so an error there has its frames. */
function error(...values) {
  const shown = values.map((value) => (value instanceof Error ? load("report").traceOf(value) : value));
  if (values.at(-1) instanceof Error) shown.push(shown.pop().trimEnd());
  printer(2)(...(values[0] instanceof Error ? ["%s"] : []), ...shown);
}

function group(...values) {
  if (values.length) log(...values);
  margin += "  ";
}

function timeLog(label = "default", ...values) {
  if (!startTimes.has(label)) return error(`Warning: No such label '${label}'`);
  log("%s: %sms", label, (performance.now() - startTimes.get(label)).toFixed(3), ...values);
}

export const console = {
  log,
  info: log,
  debug: log,
  error,
  warn: error,
  trace: (...values) => error(values.length ? `Trace: ${format(values)}` : "Trace"),
  assert(condition, ...values) {
    if (!condition) error(values.length ? `Assertion failed: ${format(values)}` : "Assertion failed");
  },
  dir: (value, options) => log(load("inspect").inspect(value, options)),
  table: (data, columns) => log(typeof data === "object" && data ? load("table").table(data, columns) : data),
  group,
  groupCollapsed: group,
  groupEnd: () => void (margin = margin.slice(2)),
  count(label = "default") {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    log(`${label}: ${counts.get(label)}`);
  },
  countReset: (label = "default") => void counts.delete(label),
  time: (label = "default") => void startTimes.set(label, performance.now()),
  timeLog,
  timeEnd(label = "default") {
    timeLog(label);
    startTimes.delete(label);
  },
};

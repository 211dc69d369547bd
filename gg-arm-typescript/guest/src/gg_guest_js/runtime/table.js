// Draws the table of `console.table`.

import { load } from "gg:boot";

const { inspect } = load("inspect");
const isObject = (value) => typeof value === "object" && value !== null;

const WIDE = /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]/gu;

/** Returns how many terminal cells the text takes. */
const displayWidth = (text) => [...text.replace(/\p{M}/gu, "").replace(WIDE, "  ")].length;

export function table(data, wanted) {
  const cell = (value) => inspect(value, { depth: 0, breakLength: Infinity, compact: true });
  const isCollection = data instanceof Map || data instanceof Set;
  const indices = isCollection ? Array.from(data, (_, index) => String(index)) : Object.keys(data);
  const columns = Object.create(null);
  const values = [];
  if (data instanceof Map) columns.Key = Array.from(data.keys(), cell);
  (isCollection ? [...data.values()] : Object.values(data)).forEach((row, index) => {
    if (isCollection || !isObject(row)) return void (values[index] = cell(row));
    for (const key of wanted ?? Object.keys(row)) {
      (columns[key] ??= [])[index] = Object.hasOwn(row, key) ? cell(row[key]) : "";
    }
  });

  const all = [[isCollection ? "(iteration index)" : "(index)", indices], ...Object.entries(columns)];
  if (values.length) all.push(["Values", values]);
  const widths = all.map(([title, cells]) =>
    cells.reduce((widest, text) => Math.max(widest, displayWidth(text)), displayWidth(title)),
  );
  const rule = (left, middle, right) => left + widths.map((width) => "─".repeat(width + 2)).join(middle) + right;
  const line = (cells) => `│ ${cells.map((text, at) => text + " ".repeat(widths[at] - displayWidth(text))).join(" │ ")} │`;
  const body = indices.map((_, index) => line(all.map(([, cells]) => cells[index] ?? "")));
  return [rule("┌", "┬", "┐"), line(all.map(([title]) => title)), rule("├", "┼", "┤"), ...body, rule("└", "┴", "┘")].join("\n");
}

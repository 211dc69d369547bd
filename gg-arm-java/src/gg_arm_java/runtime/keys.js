// Emitted code writes each key as an identifier, which the engine looks up fastest (see Names.java).
// The runtime writes keys as they are, and the linker makes both spellings reach the same member.

// The dollar comes last, since it starts every other escape.
const SIGNS = ".(),[]:?+#<> &$";
const ESCAPES = Array.from("dprmaecqnhlgwAS", (letter) => `$${letter}`);

export const isIdentifier = (property) => property.endsWith("$") && !"?#+".includes(property[0]);

export function keyOf(identifier) {
  let key = identifier.slice(0, -1);
  for (let i = 0; i < SIGNS.length - 1; i++) key = key.replaceAll(ESCAPES[i], SIGNS[i]);
  if (!key.includes("$")) return key;
  return key.replace(/\$(?:S|u(.{4}))/g, (_, hex) => (hex ? String.fromCharCode(parseInt(hex, 16)) : "$"));
}

const escape = (sign) => ESCAPES[SIGNS.indexOf(sign)] ?? `$u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const identifierOf = (key) => `${key.replace(/^\d|\W/g, escape)}$`;

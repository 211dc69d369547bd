import fs from "fs";
import { readFile, readdir, writeFile } from "node:fs/promises";
import * as os from "node:os";
import path from "node:path";

const root = fs.mkdtempSync(path.join(os.tmpdir(), "files-"));
const at = (name: string) => path.join(root, name);
const attempt = (action: () => unknown) => {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    return `${code} ${message.replaceAll(root, "")}`;
  }
};
fs.mkdirSync(at("b/c"), { recursive: true });
fs.writeFileSync(at("b/é.txt"), "\ufeffone\n", { mode: 0o640 });
fs.appendFileSync(at("b/é.txt"), Buffer.from("two"));
await writeFile(at("a.bin"), "ff00", "hex");
fs.copyFileSync(at("b/é.txt"), at("b/c/copy"));
fs.symlinkSync("gone", at("dangling"));
console.log(escape(fs.readFileSync(at("b/é.txt"), "utf8")), await readFile(at("a.bin")), escape(await readFile(at("a.bin"), { encoding: "utf-8" })));
console.log(await readdir(root, { recursive: true }), fs.readdirSync(root, { withFileTypes: true }).map((entry) => [entry.isFile(), entry.isDirectory(), entry.isSymbolicLink()]));
console.log(fs.statSync(at("b/c/copy")).mode.toString(8), fs.statSync(at("a.bin")).size, fs.existsSync(at("dangling")), fs.readlinkSync(at("dangling")));
console.log(fs.statSync(at("gone"), { throwIfNoEntry: false }), fs.realpathSync(at("b/c")) === at("b/c"));
const file = fs.openSync(at("b/é.txt"));
const piece = Buffer.alloc(4);
console.log(fs.readSync(file, piece, 1, 3, 3), piece, fs.readSync(file, piece), fs.fstatSync(file).size);
fs.closeSync(file);
console.log([
  attempt(() => fs.readFileSync(at("gone"))),
  attempt(() => fs.mkdirSync(at("b"))),
  attempt(() => fs.rmdirSync(at("b"))),
  attempt(() => fs.readdirSync(at("a.bin"))),
  attempt(() => fs.writeFileSync(at("a.bin"), "", { flag: "wx" })),
  attempt(() => fs.accessSync(at("a.bin"), fs.constants.X_OK)),
  attempt(() => fs.statSync("")),
]);
fs.renameSync(at("b"), at("d"));
fs.rmSync(root, { recursive: true });
console.log(fs.existsSync(root), path.parse("/a/b.tar.gz"), path.relative("/a/b", "/a/c/d"), path.resolve("x") === `${process.cwd()}/x`);

// The entry module: calls the program's `main`, and reports what it does not catch.

import { describeTimeoutsWith, resource } from "gg:host";
import { $, create, initialise } from "./linker.js";
import { newArray } from "./intrinsics.js";
import { caught } from "./throwing.js";
import { describeTimeout, report } from "./traces.js";
import { typeNamed } from "./types.js";
import { exitTasks } from "./exit_tasks.js";

// This memory is held back, so that a program which used all the rest can still be reported.
let reserve = new ArrayBuffer(2 << 20);

describeTimeoutsWith(describeTimeout);

try {
  const { className, key, isStatic } = JSON.parse(resource("java/entry-point"));
  const parameters = key === "main()" ? [] : [newArray("java.lang.String[]", 0)];
  initialise(typeNamed(className));
  if (isStatic) $[`${className}::${key}`](...parameters);
  else create(className)[key](...parameters);
  for (const task of exitTasks) task();
} catch (thrown) {
  reserve = null;
  report(caught(thrown));
}

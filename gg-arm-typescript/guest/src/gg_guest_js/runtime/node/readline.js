// node:readline, for reading a stream by lines. A program has no terminal to prompt.

import { EventEmitter } from "gg:node/events";

const LINES = Symbol("lines");

class Interface extends EventEmitter {
  #input;
  #rest = "";
  #isClosed = false;

  constructor(input) {
    super();
    this.#input = input;
    if (!input.readableEncoding) input.setEncoding("utf8");
    input.on("data", (text) => this.#take(text));
    input.on("error", (error) => this.emit("error", error));
    input.on("end", () => {
      if (this.#rest) this.#take("\n");
      this.close();
    });
  }

  #take(text) {
    const whole = this.#rest + text;
    // A carriage return at the very end may be the first half of a line break.
    const lines = whole.split(whole.includes("\r") ? /\r\n|\n|\r(?!$)/ : "\n");
    this.#rest = lines.pop();
    this.emit(LINES, lines);
    if (this.listenerCount("line")) for (const line of lines) this.emit("line", line);
  }

  close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#input.pause();
    this.emit("close");
  }

  // The input waits while the loop works, so a large file is never held whole.
  async *[Symbol.asyncIterator]() {
    const batches = [];
    let wake, failure;
    this.on(LINES, (lines) => (batches.push(lines), this.#input.pause(), wake?.()));
    this.on("error", (error) => ((failure = error), wake?.()));
    this.on("close", () => wake?.());
    for (;;) {
      while (batches.length) for (const line of batches.shift()) yield line;
      if (failure) throw failure;
      if (this.#isClosed) return;
      await new Promise((resolve) => ((wake = resolve), this.#input.resume()));
    }
  }
}

export const createInterface = ({ input }) => new Interface(input);

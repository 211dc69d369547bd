// Scanner's lines, found without its Matcher. The JDK still finds the one that runs past the end of the buffer.

import { original } from "../linker.js";
import { fromChars } from "../text.js";

const SCANNER = "java.util.Scanner";
const WHOLE_LINE = /^([^\n\r\x85\u2028\u2029]*)(?:\r\n|[\n\r\x85\u2028\u2029])/;
const LINE_FEED = 10;
const jdkHasNextLine = original(SCANNER, "hasNextLine()");
const jdkNextLine = original(SCANNER, "nextLine()");

/** Returns the place of the next line feed in the buffer, or -1. */
function lineFeedAhead({ buf_r: buffer, position_n: from, closed_n: isClosed }) {
  const at = isClosed ? -1 : buffer.hb_r.indexOf(LINE_FEED, from);
  return at < buffer.limit_n ? at : -1;
}

export default {
  [SCANNER]: {
    "hasNextLine()"() {
      return lineFeedAhead(this) >= 0 ? 1 : jdkHasNextLine(this);
    },
    "nextLine()"() {
      const end = lineFeedAhead(this) + 1;
      if (end === 0) return jdkNextLine(this);
      const [whole, line] = WHOLE_LINE.exec(fromChars(this.buf_r.hb_r, this.position_n, end));
      this[`${SCANNER}::clearCaches()`]();
      this.position_n += whole.length;
      this.matchValid_n = 0;
      this.modCount_n++;
      return line;
    },
  },
};

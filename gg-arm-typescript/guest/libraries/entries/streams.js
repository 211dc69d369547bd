export { default as EventEmitter } from "events";
export { default as stream } from "readable-stream/lib/ours/browser.js";

import { loadLibrary } from "gg:boot";

export const { EventEmitter } = loadLibrary("streams");
export const { once } = EventEmitter;
export default EventEmitter;

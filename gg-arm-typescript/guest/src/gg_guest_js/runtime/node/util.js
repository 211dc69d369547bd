import { load } from "gg:boot";

export const { format, inspect } = load("inspect");
export const { TextDecoder, TextEncoder } = globalThis;

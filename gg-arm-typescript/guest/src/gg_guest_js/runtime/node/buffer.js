import { load } from "gg:boot";

export const { Buffer } = load("buffer");

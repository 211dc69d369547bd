// Gives the streams the same Buffer that programs have.

import { load } from "gg:boot";

export const { Buffer } = load("buffer");

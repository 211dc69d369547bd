/** Once a program uses threads, the scheduler sets `note`, which is told how many milliseconds each gg call took. */
export const callTimes = { note: undefined };

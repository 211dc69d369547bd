// This is all that the streams need of `process`.

export const nextTick = (callback, ...args) => queueMicrotask(() => callback(...args));

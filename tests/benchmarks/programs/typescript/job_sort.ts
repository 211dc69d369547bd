const values: number[] = [];
for (let index = 0, x = 1; index < 1_000_000; index++) {
  x = (x * 48271) % 2147483647;
  values.push(x);
}
values.sort((a, b) => a - b);

let hash = 0;
for (const value of values) hash = (hash * 31 + value) % 1_000_000_007;
let close = 0;
for (let index = 1; index < values.length; index++) if (values[index] - values[index - 1] < 1000) close++;
console.log(`${hash} ${close}`);

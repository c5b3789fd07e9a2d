/** The entries are -0. V8 would store 0 as an integer, and would have to convert the array when the first fraction is written. */
const ZEROS: number[] = [];
for (let i = 0; i < 4096; i++) ZEROS.push(-0);

/**
 * A plain array of doubles, to be filled in. Pushing would copy a large array several times over, and
 * `new Array(length)` has holes, which would slow down every loop that reads such arrays.
 */
export function doubles(length: number): number[] {
  const rest = ZEROS.slice(0, length % ZEROS.length);
  if (length < ZEROS.length) return rest;
  return rest.concat(...Array.from({ length: length / ZEROS.length }, () => ZEROS));
}

/** Some lists of numbers, all 0 at first. They share one buffer, as making a buffer is slow. */
export function columns(count: number, length: number): Float64Array[] {
  const all = new Float64Array(count * length);
  const lists: Float64Array[] = [];
  for (let i = 0; i < count; i++) lists.push(all.subarray(i * length, (i + 1) * length));
  return lists;
}

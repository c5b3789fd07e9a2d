// Work that can be done in steps, so that a large job is spread over many frames.

/** A job that pauses after each step, and returns its result at the end. */
export type Steps<Result> = Generator<void, Result, void>;

/** A step takes about as long as it takes to put this many items into a tree, or into a map. */
export const STEP_SIZE = 1024;

/** Does all that is left of a job. */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/** Calls `work` for the ranges that make up 0 to `count`, one in each step. */
export function* inRanges(
  count: number,
  size: number,
  work: (from: number, to: number) => void,
): Steps<void> {
  for (let from = 0; from < count; from += size) {
    work(from, Math.min(count, from + size));
    if (count > size) yield;
  }
}

import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { seeded } from './random.js';

/** LAW_RUNS multiplies the runs of every law. CI sets it to 1. Set LAW_SEED to draw other cases. */
const factor = Number(process.env.LAW_RUNS ?? 0.02);
const seed = Number(process.env.LAW_SEED ?? 1);
/** The `path` that a failure prints. It runs that case alone. */
const path = process.env.LAW_PATH;

/** With LAW_DUMP set to a path, the first failing case is written there as JSON, with what its check noted last. */
let notes = [];
export const note = (...values) => (notes = values);

/** For a spec that takes seconds and cannot be shortened. It runs when the laws run in full. */
export const itInFull = it.runIf(factor >= 1);

/** What a check gives for a case that it could not judge, or not to the end. */
export const SKIPPED = Symbol('skipped');

/** Checks drawn cases. A law that skips some says what share of them it `keeps` at least. */
export function law(runs, arbitraries, check, { keeps = 1 } = {}) {
  let [count, kept] = [0, 0];
  fc.assert(
    fc.property(...arbitraries, (...values) => {
      notes = [];
      try {
        count++;
        if (check(...values) !== SKIPPED) kept++;
      } catch (error) {
        if (process.env.LAW_DUMP) writeFileSync(process.env.LAW_DUMP, JSON.stringify({ values, notes }));
        throw error;
      }
    }),
    { numRuns: path ? 1 : Math.ceil(runs * factor), seed, path, endOnFailure: !!process.env.LAW_DUMP },
  );
  // A shortened run is too small a sample.
  if (!path && factor >= 1)
    expect(kept / count, 'the share of cases that were kept').toBeGreaterThanOrEqual(keeps);
}

/** How many of a case's first random numbers shrinking tries to simplify. */
const SHRUNK_DRAWS = 48;

/**
 * Values made from a stream of random numbers. A failing one shrinks by setting those numbers to 0,
 * one by one, which gives the first choice of a list, the fewest vertices and no turn.
 */
class Drawn extends fc.Arbitrary {
  constructor(make) {
    super();
    this.make = make;
  }

  valueOf(streamSeed, zeroed) {
    const next = seeded(streamSeed);
    const context = { streamSeed, zeroed, count: 0 };
    const random = (low = 0, high = 1) => {
      const value = next(low, high);
      return zeroed.includes(context.count++) ? low : value;
    };
    random[fc.toStringMethod] = () => `a stream from ${streamSeed}, with draws [${zeroed}] at 0`;
    return new fc.Value(this.make(random), context);
  }

  generate(source) {
    return this.valueOf(source.nextInt(-(2 ** 31), 2 ** 31 - 1), []);
  }

  canShrinkWithoutContext() {
    return false;
  }

  shrink(_, { streamSeed, zeroed, count }) {
    return new fc.Stream(this.simpler(streamSeed, zeroed, Math.min(count, SHRUNK_DRAWS)));
  }

  *simpler(streamSeed, zeroed, count) {
    for (let draw = (zeroed.at(-1) ?? -1) + 1; draw < count; draw++) {
      try {
        yield this.valueOf(streamSeed, [...zeroed, draw]);
      } catch (error) {
        // The simpler numbers make no valid shape.
        if (error.name !== 'GeometryError') throw error;
      }
    }
  }
}

/** An arbitrary from a function of a seeded source. */
export const drawn = (make) => new Drawn(make);

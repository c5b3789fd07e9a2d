// Who takes part in a substep. All bodies take the last one. The ones before it are for fast bodies and those near them.
import { boxOf } from '../../geometry/box-of.js';
import type { Box } from '../../math/bounds.js';
import { Bvh } from '../../spatial/bvh.js';
import { overlappingPairsOf } from '../../spatial/grid-join.js';
import { overlappingPairs } from '../../spatial/join.js';
import type { Crowd } from './crowd.js';
import type { Leeways } from './leeways.js';
import type { Members } from './relax.js';

/** A fast body wakes the bodies within this many times its thickness, so that it can push a short row of them. */
const WAKE_REACH = 3;

/** Every body of a crowd. */
export function everyone(crowd: Crowd): Members {
  return {
    awake: crowd.given.map((_, i) => i),
    pairsAmong: ({ boxes }) => overlappingPairsOf(boxes),
  };
}

/** The bodies that are awake so far. One that is asleep stands where the step began, and cannot be pushed. */
export class AwakeBodies implements Members {
  readonly awake: number[] = [];
  private readonly crowd: Crowd;
  private readonly isAwake: Uint8Array;
  /** Each body's box in it holds that body for as long as it sleeps. */
  private readonly tree: Bvh;

  constructor(crowd: Crowd, tree: Bvh) {
    this.crowd = crowd;
    this.isAwake = new Uint8Array(crowd.count);
    this.tree = tree;
  }

  /** Wakes some fast bodies, and those near them that `mayWake`. */
  wakeAround(fast: readonly number[], mayWake: (i: number) => boolean): void {
    const { crowd, awake, isAwake } = this;
    const wake = (i: number): void => {
      if (!isAwake[i]) awake.push(i);
      isAwake[i] = 1;
    };
    fast.forEach(wake);
    for (const i of awake.length < crowd.count ? fast : [])
      for (const other of this.sleepersIn(boxOf(crowd.wanted(i), WAKE_REACH * crowd.thickness[i])))
        if (mayWake(other) && crowd.pushEachOther(i, other)) wake(other);
    awake.sort((a, b) => a - b);
  }

  pairsAmong(leeways: Leeways): Int32Array {
    const { boxes } = leeways;
    const { crowd, awake, isAwake } = this;
    const boxAt = (i: number): Box => ({
      minX: boxes[4 * i],
      minY: boxes[4 * i + 1],
      maxX: boxes[4 * i + 2],
      maxY: boxes[4 * i + 3],
    });
    const sleepers = new Set<number>();
    for (const i of awake.length < crowd.count ? awake : [])
      for (const other of this.sleepersIn(boxAt(i))) sleepers.add(other);
    for (const i of sleepers) leeways.fit(i, 0, 0);
    const members = [...awake, ...sleepers].sort((a, b) => a - b);
    const pairs = overlappingPairs(Bvh.over(members, boxAt)).map((place) => members[place]);
    return pairs.filter((_, at) => isAwake[pairs[at]] + isAwake[pairs[at ^ 1]] > 0);
  }

  private sleepersIn(box: Box): number[] {
    return this.tree.search(box).filter((i) => !this.isAwake[i]);
  }
}

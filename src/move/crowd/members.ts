// Who takes part in a substep. All bodies take the last one. The ones before it are for fast bodies and those near them.
import { boxOf } from '../../geometry/box-of.js';
import type { Box } from '../../math/bounds.js';
import type { Bvh } from '../../spatial/bvh.js';
import { overlappingPairsOf } from '../../spatial/grid-join.js';
import type { Crowd } from './crowd.js';
import type { Leeways } from './leeways.js';
import type { Members } from './relax.js';

/** A fast body wakes the bodies within this many times its thickness, so that it can push a short row of them. */
const WAKE_REACH = 2;

/** Every body of a crowd. */
export function everyone(crowd: Crowd): Members {
  return {
    awake: crowd.indices,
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
  /** The sleeping bodies beside those that are awake, and for each awake body the box in which they were last looked for. */
  private readonly border = new Set<number>();
  private readonly searched = new Map<number, Box>();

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
    const { crowd, awake, isAwake, border } = this;
    const { boxes } = leeways;
    for (const i of awake.length < crowd.count ? awake : []) {
      const box = {
        minX: boxes[4 * i],
        minY: boxes[4 * i + 1],
        maxX: boxes[4 * i + 2],
        maxY: boxes[4 * i + 3],
      };
      const known = this.searched.get(i);
      if (
        known &&
        known.minX <= box.minX &&
        known.minY <= box.minY &&
        known.maxX >= box.maxX &&
        known.maxY >= box.maxY
      )
        continue;
      const margin = 2 * crowd.slack[i];
      const wider = {
        minX: box.minX - margin,
        minY: box.minY - margin,
        maxX: box.maxX + margin,
        maxY: box.maxY + margin,
      };
      this.searched.set(i, wider);
      for (const other of this.sleepersIn(wider)) {
        leeways.fit(other, 0, 0);
        border.add(other);
      }
    }
    const members = Int32Array.from([...awake, ...[...border].filter((i) => !isAwake[i])]).sort();
    const own = new Float64Array(4 * members.length);
    for (let at = 0; at < own.length; at++) own[at] = boxes[4 * members[at >> 2] + (at & 3)];
    const pairs = overlappingPairsOf(own);
    let size = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      pairs[size] = members[pairs[at]];
      pairs[size + 1] = members[pairs[at + 1]];
      size += 2 * (isAwake[pairs[size]] | isAwake[pairs[size + 1]]);
    }
    return pairs.subarray(0, size);
  }

  private sleepersIn(box: Box): number[] {
    return this.tree.search(box).filter((i) => !this.isAwake[i]);
  }
}

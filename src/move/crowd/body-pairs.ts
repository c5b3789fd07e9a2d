import { obstacleOf } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { PiecePair } from '../../cspace/piece-pair.js';
import { placed } from '../../geometry/placed.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { separation } from '../../query/separation.js';
import { sortedPairs } from '../../spatial/join.js';
import type { Crowd } from './crowd.js';

/** A local copy, because V8 reloads an imported constant on each turn of a loop. */
const TOUCH = TOUCH_DISTANCE;

/** The pairs of a crowd's bodies that could overlap during a substep, and how deep each overlaps. */
export class BodyPairs {
  /** A flat list of indices. It is in order of the lesser index of a pair, which comes first, and then of the other. */
  readonly bodies: Int32Array;
  readonly count: number;
  /** 1 for each pair that has been found to overlap. */
  readonly hasMet: Uint8Array;
  /** What `overlaps` found last: the depth, and the unit way out for the first body of the pair. */
  depth = NaN;
  nx = NaN;
  ny = NaN;
  private readonly crowd: Crowd;
  /** For a pair of circles, the sum of their radii. For any other pair, 0. */
  private readonly reaches: Float64Array;
  /** The obstacle of two convex bodies, with both at the origin. It is made once, and then asked in every iteration. */
  private readonly obstacles: (CSpaceObstacle | undefined)[] = [];

  constructor(crowd: Crowd, bodies: Int32Array) {
    this.crowd = crowd;
    this.bodies = bodies;
    this.count = bodies.length >> 1;
    this.hasMet = new Uint8Array(this.count);
    this.reaches = new Float64Array(this.count);
    for (let pair = 0; pair < this.count; pair++) {
      const own = crowd.circleRadius[bodies[2 * pair]];
      const other = crowd.circleRadius[bodies[2 * pair + 1]];
      this.reaches[pair] = own > 0 && other > 0 ? own + other : 0;
    }
  }

  /** Whether a pair overlaps where its bodies want to be. Two circles, the usual case, need no obstacle. */
  overlaps(pair: number): boolean {
    const { x, y } = this.crowd;
    const a = this.bodies[2 * pair];
    const b = this.bodies[2 * pair + 1];
    const dx = x[a] - x[b];
    const dy = y[a] - y[b];
    const square = dx * dx + dy * dy;
    const reach = this.reaches[pair];
    if (reach === 0 || square === 0) return this.shapesOverlap(pair, a, b);
    if (square > (reach - TOUCH) * (reach - TOUCH)) return false;
    const distance = Math.sqrt(square);
    this.depth = reach - distance;
    this.nx = dx / distance;
    this.ny = dy / distance;
    this.hasMet[pair] = 1;
    return true;
  }

  private shapesOverlap(pair: number, a: number, b: number): boolean {
    const { crowd, obstacles } = this;
    const own = crowd.figures[a];
    const other = crowd.figures[b];
    const dx = crowd.x[a] - crowd.x[b];
    const dy = crowd.y[a] - crowd.y[b];
    const radii = own.radius + other.radius - TOUCH;
    if (own.minX + dx >= other.maxX + radii || own.maxX + dx <= other.minX - radii) return false;
    if (own.minY + dy >= other.maxY + radii || own.maxY + dy <= other.minY - radii) return false;
    if (!own.isWhole || !other.isWhole) return this.searchOverlap(pair, a, b);
    // Filling an array out of order would make it slow.
    while (obstacles.length < this.count) obstacles.push(undefined);
    const obstacle = (obstacles[pair] ??= obstacleOf(
      PiecePair.ofWhole(placed(own, 0, 0), placed(other, 0, 0)),
    ));
    const { nx, ny, depth } = obstacle.nearestFaceAt(dx, dy);
    return depth >= TOUCH && this.note(pair, depth, nx, ny);
  }

  private searchOverlap(pair: number, a: number, b: number): boolean {
    const way = separation(this.crowd.wanted(a), this.crowd.wanted(b));
    return way !== null && this.note(pair, way.depth, way.normal.x, way.normal.y);
  }

  private note(pair: number, depth: number, nx: number, ny: number): true {
    this.depth = depth;
    this.nx = nx;
    this.ny = ny;
    this.hasMet[pair] = 1;
    return true;
  }
}

/** For each body, the others that it met in any of some lists of pairs, in order. `things` stand for the bodies. */
export function touchedLists<Thing>(lists: readonly BodyPairs[], things: readonly Thing[]): Thing[][] {
  const met = new Int32Array(2 * lists.reduce((sum, { count }) => sum + count, 0));
  let size = 0;
  for (const { bodies, count, hasMet } of lists) {
    for (let pair = 0; pair < count; pair++) {
      met[size] = bodies[2 * pair];
      met[size + 1] = bodies[2 * pair + 1];
      size += 2 * hasMet[pair];
    }
  }
  const pairs = lists.length > 1 ? sortedPairs(met.subarray(0, size), things.length) : met;
  const isRepeat = (at: number): boolean =>
    at > 0 && pairs[at] === pairs[at - 2] && pairs[at + 1] === pairs[at - 1];
  // A list that is pushed to sets aside room for seventeen, so the lists are made at their size, and filled from the end.
  const counts = new Int32Array(things.length);
  for (let at = 0; at < size; at += 2) {
    if (isRepeat(at)) continue;
    counts[pairs[at]]++;
    counts[pairs[at + 1]]++;
  }
  const touched = things.map((_, i) => new Array<Thing>(counts[i]));
  for (let at = size - 2; at >= 0; at -= 2) {
    if (isRepeat(at)) continue;
    touched[pairs[at]][--counts[pairs[at]]] = things[pairs[at + 1]];
    touched[pairs[at + 1]][--counts[pairs[at + 1]]] = things[pairs[at]];
  }
  return touched;
}

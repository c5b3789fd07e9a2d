// The front-to-back walk of a tree that rays, sweeps and movers share.
import type { Box } from '../math/bounds.js';
import { UNDERFLOW_LIMIT } from '../math/tolerance.js';
import { timeToBox } from './box-distance.js';
import type { Bvh } from './bvh.js';

/** A straight move of a box, from (x, y) by multiples of (dx, dy). Its bounds are times, in those multiples. */
export class Path {
  limit: number;
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  /** A box that comes this near to the path, along x and y, is on it. */
  readonly margin: number;

  constructor(x: number, y: number, dx: number, dy: number, margin: number, limit: number) {
    this.limit = limit;
    this.x = x;
    this.y = y;
    this.dx = dx;
    this.dy = dy;
    this.margin = margin;
  }

  /** Nothing on the path is further than this from its start. */
  get reach(): number {
    return Math.SQRT2 * this.margin + this.limit * (Math.abs(this.dx) + Math.abs(this.dy));
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    const { x, y, margin } = this;
    return timeToBox(
      this.dx,
      this.dy,
      minX - x - margin,
      minY - y - margin,
      maxX - x + margin,
      maxY - y + margin,
    );
  }
}

/**
 * What `traverse` does with a path's `lowerBound`, in half the time: the reciprocals, and which sides of a
 * box the path reaches first, are worked out once.
 */
export function traversePath(tree: Bvh, box: Box, path: Path, visit: (index: number) => void): void {
  const { boxes, links } = tree;
  const { x, y, dx, dy, margin } = path;
  // A finite stand-in for 1 / 0 keeps 0 times it a number.
  const perX = Math.abs(dx) > UNDERFLOW_LIMIT ? 1 / dx : 1 / UNDERFLOW_LIMIT;
  const perY = Math.abs(dy) > UNDERFLOW_LIMIT ? 1 / dy : 1 / UNDERFLOW_LIMIT;
  const nearX = perX > 0 ? 0 : 2;
  const nearY = perY > 0 ? 1 : 3;
  const frontX = x + (perX > 0 ? box.maxX + margin : box.minX - margin);
  const backX = x + (perX > 0 ? box.minX - margin : box.maxX + margin);
  const frontY = y + (perY > 0 ? box.maxY + margin : box.minY - margin);
  const backY = y + (perY > 0 ? box.minY - margin : box.maxY + margin);

  /** Pairs of a node and the time at which the path reaches it, put off for an earlier sibling. */
  const later = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  later[1] = timeThrough(
    (boxes[nearX] - frontX) * perX,
    (boxes[nearY] - frontY) * perY,
    (boxes[2 - nearX] - backX) * perX,
    (boxes[4 - nearY] - backY) * perY,
  );
  for (let size = 2; size > 0;) {
    let time = later[--size];
    let node = later[--size] | 0;
    while (time <= path.limit) {
      if (links[node] < 0) {
        visit(~links[node]);
        break;
      }
      const first = links[node];
      const second = first + 1;
      const a = 4 * first;
      const b = 4 * second;
      const firstTime = timeThrough(
        (boxes[a + nearX] - frontX) * perX,
        (boxes[a + nearY] - frontY) * perY,
        (boxes[a + 2 - nearX] - backX) * perX,
        (boxes[a + 4 - nearY] - backY) * perY,
      );
      const secondTime = timeThrough(
        (boxes[b + nearX] - frontX) * perX,
        (boxes[b + nearY] - frontY) * perY,
        (boxes[b + 2 - nearX] - backX) * perX,
        (boxes[b + 4 - nearY] - backY) * perY,
      );
      const isFirstEarlier = firstTime <= secondTime;
      const laterTime = isFirstEarlier ? secondTime : firstTime;
      if (laterTime <= path.limit) {
        later[size++] = isFirstEarlier ? second : first;
        later[size++] = laterTime;
      }
      time = isFirstEarlier ? firstTime : secondTime;
      node = isFirstEarlier ? first : second;
    }
  }
}

/** When a path is first within a box, from when it enters and leaves the box's span on each axis. `Infinity` if never. */
function timeThrough(enterX: number, enterY: number, exitX: number, exitY: number): number {
  // Comparisons joined by | take one branch where || would take four, all hard to predict.
  const misses = +(enterX > exitY) | +(enterY > exitX) | +(exitX < 0) | +(exitY < 0);
  return misses ? Infinity : enterX > enterY ? enterX : enterY;
}

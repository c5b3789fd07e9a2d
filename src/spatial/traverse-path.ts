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
  dx: number;
  dy: number;
  /** A box that comes this near to the path, along x and y, is on it. */
  readonly margin: number;
  /** The nodes that are put off for an earlier sibling. A tree within a leaf stacks its own on top. */
  later: number[] | null = null;
  laterCount = 0;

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

  let { limit } = path;
  const enterX = (boxes[nearX] - frontX) * perX;
  const enterY = (boxes[nearY] - frontY) * perY;
  if (!meets(enterX, enterY, (boxes[2 - nearX] - backX) * perX, (boxes[4 - nearY] - backY) * perY, limit))
    return;

  // Which way the path goes at a node cannot be predicted, so the choices are made by arithmetic, and not by branches.
  const later = (path.later ??= [0, 0, 0, 0, 0, 0, 0, 0]);
  const bottom = path.laterCount;
  let size = bottom;
  for (let link = links[0]; ;) {
    if (link < 0) {
      path.laterCount = size;
      visit(~link);
      ({ limit } = path);
    } else {
      const at = 4 * link;
      const firstLink = links[link];
      const secondLink = links[link + 1];
      const firstX = (boxes[at + nearX] - frontX) * perX;
      const firstY = (boxes[at + nearY] - frontY) * perY;
      const secondX = (boxes[at + 4 + nearX] - frontX) * perX;
      const secondY = (boxes[at + 4 + nearY] - frontY) * perY;
      const meetsFirst = meets(
        firstX,
        firstY,
        (boxes[at + 2 - nearX] - backX) * perX,
        (boxes[at + 4 - nearY] - backY) * perY,
        limit,
      );
      const meetsSecond = meets(
        secondX,
        secondY,
        (boxes[at + 6 - nearX] - backX) * perX,
        (boxes[at + 8 - nearY] - backY) * perY,
        limit,
      );
      const isSecondEarlier =
        (+(secondX < firstX) | +(secondX < firstY)) & (+(secondY < firstX) | +(secondY < firstY));
      const takesSecond = meetsSecond & (isSecondEarlier | (meetsFirst ^ 1));
      later[size] = link + 1 - takesSecond;
      size += meetsFirst & meetsSecond;
      link = firstLink ^ ((firstLink ^ secondLink) & -takesSecond);
      if (meetsFirst | meetsSecond) continue;
    }
    let node: number;
    do {
      if (size === bottom) {
        path.laterCount = bottom;
        return;
      }
      node = later[--size];
    } while (
      +((boxes[4 * node + nearX] - frontX) * perX > limit) |
      +((boxes[4 * node + nearY] - frontY) * perY > limit)
    );
    link = links[node];
  }
}

/** 1 if a path is within a box by its limit, from when it enters and leaves the box's span on each axis. Otherwise 0. */
function meets(enterX: number, enterY: number, exitX: number, exitY: number, limit: number): number {
  return (
    +(enterX <= exitY) &
    +(enterY <= exitX) &
    +(exitX >= 0) &
    +(exitY >= 0) &
    +(enterX <= limit) &
    +(enterY <= limit)
  );
}

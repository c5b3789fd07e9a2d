// The nearest free translation among obstacles with arcs, whose outsides do not split into convex cells.
//
// It lies on the boundary of some obstacle. So keep the spans of the known obstacles' boundaries that
// nothing is known to cover, and take the nearest point of any. If nothing holds that point, it is the
// answer. Otherwise cut what the obstacle covers out of the span and, if it is new, add its boundary.
//
// An obstacle covers only what is strictly inside it, so tangent curves and exact fits survive.
import FlatQueue from 'flatqueue';
import { lengthOf } from '../../math/portable.js';
import { winsTie } from '../../math/ties.js';
import { MAX_DETOUR, RELATIVE_ROUNDING, SEARCH_MARGIN } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { Arc, AXES, chordOf, type Curve, Line, partsWhere, type Span } from '../curves.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';
import type { FreeSpot, ObstacleField, SearchLimits, SearchResult } from './field.js';
import { type KnownObstacle, KnownObstacles, neighbourAt } from './known-obstacles.js';

/** A span of boundary that may be free, and its point nearest the origin. */
interface Candidate extends Span {
  readonly owner: KnownObstacle | null;
  /** An end that an obstacle cut lies the allowance deep in it. These are where it comes out altogether. */
  readonly exactFrom: number;
  readonly exactTo: number;
  readonly nearest: number;
  readonly x: number;
  readonly y: number;
  readonly distance: number;
}

class BoundarySearch {
  private readonly queue = new FlatQueue<Candidate>();
  private readonly known = new KnownObstacles();
  private readonly limits: SearchLimits;
  private maxDistance: number;

  constructor(limits: SearchLimits) {
    this.limits = limits;
    this.maxDistance = limits.maxDistance;
  }

  /** Starts from a disc about the origin that is known to be blocked. */
  addDisc(radius: number): void {
    for (const [x, y] of AXES) this.offer(null, new Arc(0, 0, radius, x, y, 1), 0, 1, 0, 1);
  }

  /** Offers the boundary of an obstacle, if it is new, less what lies within the blocked distance. */
  addObstacle(obstacle: CSpaceObstacle, parent: KnownObstacle | null, blocked: number): void {
    const owner = this.known.add(obstacle, parent);
    if (!owner) return;
    for (const span of obstacle.boundary()) {
      if (parent && parent.obstacle.plainlyCovers(span, this.limits.allowance)) continue;
      const { curve } = span;
      const crossings: number[] = [];
      if (blocked > 0) curve.crossCircle(0, 0, blocked, crossings);
      const parts = partsWhere(span, crossings, (x, y) => lengthOf(x, y) >= blocked);
      for (let i = 0; i < parts.length; i += 2)
        this.offer(owner, curve, parts[i], parts[i + 1], parts[i], parts[i + 1]);
    }
  }

  run(field: ObstacleField): SearchResult {
    const { allowance, up } = this.limits;
    let { maxTries } = this.limits;
    let best: FreeSpot | null = null;
    for (let next = this.queue.pop(); next && next.distance <= this.maxDistance; next = this.queue.pop()) {
      const { x, y, distance, owner } = next;
      const { x: nx, y: ny } = directionOf(next);
      if (best && !winsTie(nx, ny, best.nx, best.ny, up)) continue;

      // Known obstacles come first: each new one brings a boundary that has to be covered in turn.
      const noise = this.limits.noise + RELATIVE_ROUNDING * distance;
      const neighbour = owner && neighbourAt(owner, x, y, allowance + 2 * noise);
      if (!neighbour && maxTries-- <= 0) return 'gave-up';
      const overlap = neighbour ? null : field(x, y, noise, allowance + 2 * noise);
      const obstacle = overlap && overlap.depth >= allowance + 2 * noise ? overlap.obstacle : neighbour;
      if (obstacle) {
        this.cut(next, obstacle, allowance + noise);
        if (!neighbour) this.addObstacle(obstacle, owner, distance - SEARCH_MARGIN);
      } else {
        // It is free, and only ties are left to look at.
        if (!best) this.maxDistance = distance + noise;
        best = { x, y, distance, nx, ny, overlap: overlap?.depth ?? 0 };
      }
    }
    return best;
  }

  /** Offers what is left of a candidate on either side of its nearest point, which lies in the obstacle. */
  private cut(candidate: Candidate, obstacle: CSpaceObstacle, depth: number): void {
    const { owner, curve, from, to, exactFrom, exactTo, nearest } = candidate;
    if (obstacle.plainlyCovers(candidate, depth)) return;
    const deep = partAround(obstacle.cover(candidate, depth), nearest);
    // Rounding has swamped the allowance, as it does where two all but parallel faces meet far away.
    if (!deep) return;
    const [deepFrom, deepTo] = deep;
    if (deepFrom === from && deepTo === to) return;
    const [enters, leaves] = partAround(obstacle.cover(candidate, 0), nearest) ?? deep;
    // Along a face that is all but parallel, the exact boundary is a long way round.
    const radius = Math.max(Math.abs(obstacle.radius), Math.abs(owner?.obstacle.radius ?? 0));
    const detour = Math.min(SEARCH_MARGIN, MAX_DETOUR * depth + chordOf(radius, this.limits.noise));
    const isNear = (a: number, b: number): boolean => curve.lengthBetween(a, b) <= detour;
    if (deepFrom > from)
      this.offer(owner, curve, from, deepFrom, exactFrom, isNear(enters, deepFrom) ? enters : deepFrom);
    if (deepTo < to) this.offer(owner, curve, deepTo, to, isNear(deepTo, leaves) ? leaves : deepTo, exactTo);
  }

  private offer(
    owner: KnownObstacle | null,
    curve: Curve,
    from: number,
    to: number,
    exactFrom: number,
    exactTo: number,
  ): void {
    const { noise, up } = this.limits;
    // In a slot that is a hair too narrow, the exact ends have passed each other.
    const exact = curve.nearestTo(
      Vec2.ZERO,
      Math.min(exactFrom, exactTo),
      Math.max(exactFrom, exactTo),
      noise,
      up,
    );
    const nearest = Math.max(from, Math.min(to, exact));
    const { x, y } = curve.pointAt(nearest);
    const distance = Math.sqrt(x * x + y * y);
    if (distance <= this.maxDistance)
      this.queue.push({ owner, curve, from, to, exactFrom, exactTo, nearest, x, y, distance }, distance);
  }
}

/** Of the parts of a cover, the one that holds a parameter. */
export function partAround(parts: number[], parameter: number): number[] | null {
  for (let i = 0; i < parts.length; i += 2)
    if (parts[i] <= parameter && parameter <= parts[i + 1])
      return parts.length === 2 ? parts : parts.slice(i, i + 2);
  return null;
}

/** At the foot of a flat face it is that face's own normal, to the bit. */
function directionOf({ curve, nearest, x, y, distance }: Candidate): XY {
  if (!(curve instanceof Line) || nearest !== 0) return { x: x / distance, y: y / distance };
  const sign = x * curve.dy - y * curve.dx < 0 ? -1 : 1;
  return { x: sign * curve.dy, y: -sign * curve.dx };
}

/** Searches on from `blocked`, a distance within which all is known to be blocked. `first` holds the origin. */
export function searchBoundaries(
  field: ObstacleField,
  first: CSpaceObstacle,
  blocked: number,
  limits: SearchLimits,
): SearchResult {
  const search = new BoundarySearch(limits);
  const { minX, minY, maxX, maxY } = first.box();
  // A disc that is no larger than the first obstacle saves nothing.
  if (blocked > maxX - minX + (maxY - minY) + SEARCH_MARGIN) search.addDisc(blocked - SEARCH_MARGIN);
  else search.addObstacle(first, null, 0);
  return search.run(field);
}

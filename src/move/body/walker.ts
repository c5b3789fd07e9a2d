// Follows the boundary of free space. A body either moves straight through the open, or along a `BoundaryPath` from this
// file.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import { Arc } from '../../cspace/curves.js';
import { type BoundarySpan, Face } from '../../cspace/obstacle/grown-polygon.js';
import { ANGLE_NOISE, MIN_MOTION, QUANTUM, SLOPE_SLOP } from '../../math/tolerance.js';
import { dot, type XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import { isOnSolid } from './one-way.js';
import type { Motion, Location } from './location.js';

/** An arc is taken in parts of at most this parameter, a sixteenth of a turn, so that each looks at little of the scene. */
const MAX_ARC = 0.2;

/**
 * A part of the boundary that starts at a location. It is one line or one arc, and ends before the next of the `stops`. Its
 * `face` has the normal at its middle, which tells whether it is a floor, a wall or a ceiling.
 */
export interface BoundaryPath extends ContactFace {
  readonly location: Location;
  readonly span: BoundarySpan;
  /** The parameter at which it ends. The span itself may go on. */
  readonly to: number;
  /** Its unit direction at the start, and in the middle. */
  readonly tangent: XY;
  readonly heading: XY;
}

/** A path, and the part of it that the body takes. */
export interface PathSegment {
  readonly path: BoundaryPath;
  readonly motion: Motion;
}

/**
 * The paths along all the faces that the body touches, whether or not another solid blocks them. A path along a seam is
 * always blocked.
 *
 * @param sense - 1 for the paths in the direction (-ny, nx), and -1 for the opposite direction.
 * @param stops - The normals at which a path along an arc ends, for example where a floor becomes too steep.
 */
export function pathsFrom(
  location: Location,
  sense: number,
  stops: readonly XY[],
  isWanted = isOnSolid,
): BoundaryPath[] {
  const paths: BoundaryPath[] = [];
  // A body that rounding has sunk into the ground may be more than the slop behind the face that leads on from a corner or a seam.
  const isSunk = location.manifolds.some(({ tightest }) => tightest.depth > MIN_MOTION);
  for (const manifold of location.manifolds) {
    const looksDeeper = isSunk && manifold.obstacle.radius === 0;
    for (const face of looksDeeper
      ? manifold.obstacle.facesAt(location.x, location.y, QUANTUM)
      : manifold.faces) {
      const span = manifold.obstacle.spanFrom(location.x, location.y, face, sense, location.noise);
      const path = span && pathOf(location, manifold, span, stops);
      if (path && isWanted(path)) paths.push(path);
    }
  }
  return paths;
}

function pathOf(
  location: Location,
  manifold: ContactManifold,
  span: BoundarySpan,
  stops: readonly XY[],
): BoundaryPath {
  const { curve, face } = span;
  const tangent = curve.tangentAt(0);
  if (!(curve instanceof Arc))
    return { location, manifold, face, span, to: span.to, tangent, heading: tangent };
  // A one-way item is solid only as far round as it has a side to the front.
  const edge = location.context.world.traitsOf(manifold.obstacle.id).facing?.perpendicular();
  const to = endOfPart(span, edge ? [...stops, edge, edge.negate()] : stops, location.noise);
  const outward = Math.sign(face.radius);
  const { x, y } = curve.directionAt(to / 2);
  const middle = new Face(outward * x, outward * y, face.depth, face.radius, face.at);
  return { location, manifold, face: middle, span, to, tangent, heading: curve.tangentAt(to / 2) };
}

/** The parameter up to which a span is taken in one go. An arc ends at the first of some normals that it comes to. */
export function endOfPart(
  { curve, face, to: end }: BoundarySpan,
  stops: readonly XY[],
  noise: number,
): number {
  if (!(curve instanceof Arc)) return end;
  const outward = Math.sign(face.radius);
  let to = Math.min(end, MAX_ARC);
  for (const { x, y } of stops) {
    const stop = curve.parameterOf(outward * x, outward * y);
    if (stop < to && stop > ANGLE_NOISE && stop * curve.radius > noise) to = stop;
  }
  return to;
}

/** The free part of a path up to a parameter, or `null` if the path is blocked at once. */
export function motionAlong({ location, manifold, span, tangent }: BoundaryPath, to: number): Motion | null {
  return span.curve instanceof Arc
    ? location.castArc(span, to, manifold.obstacle)
    : location.castStraight(to * tangent.x, to * tangent.y);
}

/** The parameter at which a path has covered a distance along a unit axis, forward or back. It is at most the path's end. */
export function parameterAlong(
  { location, span, to, heading }: BoundaryPath,
  axis: XY,
  distance: number,
): number {
  const rate = dot(heading, axis);
  if (!(span.curve instanceof Arc)) return Math.min(to, distance / Math.abs(rate));
  const shift = Math.sign(rate) * distance;
  const crossings: number[] = [];
  if (distance < Infinity)
    span.curve.crossLine(location.x + shift * axis.x, location.y + shift * axis.y, axis.x, axis.y, crossings);
  return Math.min(to, ...crossings.filter((crossing) => crossing > 0));
}

/**
 * Finds the paths that lead `forward` over any solid, with free space on the side of `up`. Both are unit vectors, at right
 * angles.
 */
export class Walker {
  readonly forward: XY;
  readonly up: XY;
  private readonly stops: readonly XY[];

  /** The stops must include both axes, both ways. */
  constructor(forward: XY, up: XY, stops: readonly XY[]) {
    this.forward = forward;
    this.up = up;
    this.stops = stops;
  }

  /**
   * Offers each path from a location to `take`, and returns the first one that `take` accepts. The lowest path comes first,
   * as it keeps to the ground. Upright paths come last, and no path leads backward.
   */
  next(location: Location, take: (path: BoundaryPath) => Motion | null): PathSegment | null {
    const { forward, up } = this;
    const rankOf = (path: BoundaryPath): number =>
      this.isUpright(path) ? 3 - dot(path.heading, up) : dot(path.heading, up);
    const paths = pathsFrom(location, up.x * forward.y - up.y * forward.x > 0 ? 1 : -1, this.stops);
    for (const path of sortFew(paths, (a, b) => rankOf(a) - rankOf(b) || b.to - a.to)) {
      const motion = dot(path.heading, forward) >= -SLOPE_SLOP ? take(path) : null;
      if (motion) return { path, motion };
    }
    return null;
  }

  /** As much of a path as goes no further than `run` forward, and no further than `rise` up or down. */
  along(path: BoundaryPath, run: number, rise = Infinity): Motion | null {
    return motionAlong(
      path,
      Math.min(parameterAlong(path, this.forward, run), parameterAlong(path, this.up, rise)),
    );
  }

  isUpright(path: BoundaryPath): boolean {
    return Math.abs(dot(path.heading, this.forward)) <= SLOPE_SLOP;
  }

  rises(path: BoundaryPath): boolean {
    return dot(path.heading, this.up) > 0;
  }
}

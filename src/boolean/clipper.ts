// The only file that knows clipper2-ts. It works in whole numbers, so rings go in and come out
// on a grid well below the quantum.
import {
  Clipper64,
  ClipperOffset,
  ClipType,
  EndType,
  FillRule as Fill,
  JoinType,
  type Path64,
} from 'clipper2-ts';
import { pairsOf, type Ring, vertexCountOf } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { oneOf } from '../math/input.js';
import { GRID_SCALE, MAX_COORDINATE } from '../math/tolerance.js';

/** Which parts of some rings are filled, by how often they wind round them. */
export type FillRule = 'nonzero' | 'evenodd';

/** How an offset goes round a corner. */
export type Join = 'round' | 'miter' | 'bevel';

export function readJoin(join: unknown = 'round'): Join {
  return oneOf(join, 'join', ['round', 'miter', 'bevel']);
}

/** A miter may reach this many times the distance, as in SVG. A longer one is cut off square. */
const MITER_LIMIT = 4;

/** With fewer than this, the direction of the clipper's sweep hardly matters. */
const MANY_VERTICES = 500;

const OPERATIONS = {
  union: ClipType.Union,
  intersection: ClipType.Intersection,
  difference: ClipType.Difference,
  xor: ClipType.Xor,
};
const FILLS = { nonzero: Fill.NonZero, evenodd: Fill.EvenOdd, positive: Fill.Positive };
const JOINS = { round: JoinType.Round, miter: JoinType.Miter, bevel: JoinType.Bevel };
const ENDS = { filled: EndType.Polygon, open: EndType.Butt };

/**
 * The offsetter tells solid from hole by the path with the greatest y, which may be a hole that touches
 * its outline. This one, beyond all coordinates, is always that path. Its own offset is thrown away.
 */
const TOP = 2 * MAX_COORDINATE * GRID_SCALE;
const TOPMOST: Path64 = [
  { x: 0, y: TOP },
  { x: GRID_SCALE, y: TOP },
  { x: 0, y: TOP + GRID_SCALE },
];

/**
 * Where rounding has made a result cross itself, the clipper cuts off the loop and, if it winds the
 * other way, throws it away: even a large hole that merely touched. result.ts mends such spots.
 * This reaches into the package, which is why its version is pinned.
 */
class CarefulClipper extends Clipper64 {}
Object.assign(CarefulClipper.prototype, { fixSelfIntersects: (): void => undefined });

/** Keeps only the ends of each level run: the clipper gives wrong answers if one doubles back. */
function pathOf(ring: Ring): Path64 {
  const path: Path64 = [];
  for (let i = 0; i < ring.length; i += 2) {
    const y = ring[i + 1];
    if (y !== ring[(i || ring.length) - 1] || y !== ring[(i + 3) % ring.length]) path.push({ x: ring[i], y });
  }
  return path;
}

function ringOf(path: Path64): Ring {
  const ring: Ring = [];
  for (const { x, y } of path) ring.push(x + 0, y + 0);
  return ring;
}

/**
 * The clipper sweeps along y, and each step takes time for all the edges that cross its line. So a long level
 * strip, such as terrain, would take the square of its length.
 */
function isFasterTurned(rings: Ring[]): boolean {
  if (vertexCountOf(rings) < MANY_VERTICES) return false;
  const [acrossX, acrossY] = [0, 1].map((axis) => {
    let [travel, least, most] = [0, Infinity, -Infinity];
    for (const ring of rings) {
      for (let i = axis; i < ring.length; i += 2) {
        travel += Math.abs(ring[i] - ring[(i + 2) % ring.length]);
        least = Math.min(least, ring[i]);
        most = Math.max(most, ring[i]);
      }
    }
    return travel / (most - least);
  });
  return acrossY > 4 * acrossX;
}

/** Counter-clockwise if `way` is 1, and back if it is -1. */
function quarterTurned(ring: Ring, way: number): Ring {
  return ring.map((_, i) => (i % 2 ? way * ring[i - 1] : -way * ring[i + 1]) + 0);
}

/** A set operation on rings that are on the grid. The result has the solid on its left, but may touch itself. */
export function overlay(
  operation: keyof typeof OPERATIONS,
  subject: Ring[],
  other: Ring[],
  fill: keyof typeof FILLS = 'positive',
): Ring[] {
  if (isFasterTurned([subject, other].flat())) {
    const turned = (rings: Ring[], way: number): Ring[] => rings.map((ring) => quarterTurned(ring, way));
    return turned(overlay(operation, turned(subject, 1), turned(other, 1), fill), -1);
  }
  const clipper = new CarefulClipper();
  const result: Path64[] = [];
  clipper.preserveCollinear = false;
  clipper.addSubject(subject.map(pathOf));
  clipper.addClip(other.map(pathOf));
  if (!clipper.execute(OPERATIONS[operation], FILLS[fill], result)) {
    throw new GeometryError(
      'degenerate',
      `The clipper could not compute this ${operation}. Simplify the shapes, and please report them.`,
    );
  }
  return result.map(ringOf);
}

/** The offset of one ring before its overlaps are resolved. */
export interface RawOutline {
  readonly ring: Ring;
  /** At a concave join the outline doubles back to the given ring: where it does, and to which vertex, as positions in each. */
  readonly returns: [inOutline: number, inGiven: number][];
}

/**
 * Offsets each of some rings that are on the grid. `distance` and `tolerance` are in the user's units.
 * A long miter is cut off square, unless `bevelsBeyond` gives a limit for it.
 */
export function rawOutlines(
  rings: Ring[],
  kind: keyof typeof ENDS,
  distance: number,
  join: Join,
  tolerance: number,
  bevelsBeyond?: number,
): RawOutline[] {
  // On the grid, so small a distance leaves a solid as it is, and a line with no area.
  if (Math.abs(distance * GRID_SCALE) < 0.5)
    return kind === 'filled' ? rings.map((ring) => ({ ring, returns: [] })) : [];
  const offsetter = new ClipperOffset(bevelsBeyond ?? MITER_LIMIT, Math.max(1, tolerance * GRID_SCALE));
  if (bevelsBeyond) Object.assign(offsetter, { doSquare: Reflect.get(offsetter, 'doBevel') as unknown });
  const result: Path64[] = [];
  let outlines: Path64[] = [];
  // It asks this just before it unites its raw outlines, with a clipper that is not the careful one.
  const checkPathsReversed = (): boolean => {
    outlines = result.splice(0);
    return false;
  };
  Object.assign(offsetter, { checkPathsReversed });
  const paths = rings.map((ring) => pairsOf(ring).map(([x, y]) => ({ x, y })));
  offsetter.addPaths([TOPMOST, ...paths], JOINS[join], ENDS[kind]);
  offsetter.execute(distance * GRID_SCALE, result);

  const positions = new Map(paths.flatMap((path) => path.map((point, i) => [point, 2 * i])));
  return outlines.slice(outlines.length / (paths.length + 1)).map((path) => ({
    ring: ringOf(path),
    returns: path.flatMap((point, i): RawOutline['returns'] => {
      const position = positions.get(point);
      return position === undefined ? [] : [[2 * i, position]];
    }),
  }));
}

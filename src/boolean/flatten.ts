// Straight edges for the arcs of round shapes.
import { hullRing } from '../geometry/hull.js';
import { chordCount, DEFAULT_SAG, ellipseRing, tangentCount } from '../geometry/outlines.js';
import { partsOf, type Placed, placed } from '../geometry/placed.js';
import { pairsOf, type Ring, shiftedRing, tooManyVertices } from '../geometry/ring.js';
import { checkedLoop } from '../geometry/validate/check.js';
import { optionsOf, positive } from '../math/input.js';
import { cosSin } from '../math/portable.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';
import { grownBy } from './grow.js';
import { unite } from './unite.js';

/** Options of {@link toRegion}, and of the operations that flatten round shapes as it does. */
export interface ToRegionOptions {
  /** How far an edge may lie from the arc that it stands for. By default 0.5% of the radius. */
  readonly tolerance?: number;
}

/** What stands for an arc: chords lie inside its circle, and tangents outside. */
export type Flattening = 'chords' | 'tangents';

/** The tolerance in options that have no other key. */
export function toleranceOf(options: ToRegionOptions | undefined): number | undefined {
  return readTolerance(optionsOf(options, ['tolerance']).tolerance);
}

export function readTolerance(tolerance: unknown): number | undefined {
  return tolerance === undefined ? undefined : positive(tolerance, 'tolerance');
}

/** A shape that is outlined by its edges, which lie within `tolerance` of its arcs. A compound gives the union of its parts. */
export function flattened(shape: Placed, given?: number, by: Flattening = 'chords'): Placed {
  const { figure, offsetX, offsetY, isInverted } = shape;
  const { radius } = figure;
  if (figure.partSet) return unite(partsOf(shape).map((part) => flattened(part, given, by)));
  if (radius === 0) return shape;
  const tolerance = given ?? radius * DEFAULT_SAG;
  if (chordCount(radius, tolerance) > MAX_VERTICES) throw tooManyVertices('A circle at this tolerance');
  if (!figure.isThin) return grownBy(shape, { radius, join: by, tolerance });

  // Each cap starts from the capsule's own direction, so that its sides keep their true place.
  const cap = discRing(radius, figure.normalAt(0), tolerance, by);
  const hull = hullRing(pairsOf(figure.toRing()).flatMap(([x, y]) => shiftedRing(cap, x, y)));
  return placed(checkedLoop(hull, 'The flattened shape').figure, offsetX, offsetY, isInverted);
}

/** A disc about the origin. It meets its circle along a unit vector, where it starts, and at each quarter turn from that. */
function discRing(radius: number, start: XY, tolerance: number, by: Flattening): Ring {
  const count = (by === 'chords' ? chordCount : tangentCount)(radius, tolerance);
  // Two tangents meet half a step on, at the radius over the cosine of that angle.
  const { cos, sin } = cosSin(by === 'chords' ? 0 : Math.PI / count);
  const [dx, dy] = [start.x - (sin / cos) * start.y, start.y + (sin / cos) * start.x];
  return pairsOf(ellipseRing(count, radius, radius)).flatMap(([x, y]) => [
    x * dx - y * dy + 0,
    x * dy + y * dx + 0,
  ]);
}

// Turns the curves of a path into chords.
import { chordCount } from '../../geometry/outlines.js';
import { tooManyVertices } from '../../geometry/ring.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';

/** How far a chord may lie from its curve unless the caller says, as a fraction of the curve's size. */
const DEFAULT_STRAY = 0.001;

/** How far a chord may lie from its curve, given how far it would by default. */
export type Tolerance = (usual: number) => number;

/** The chords of a curve. They can be counted for far less than it takes to make them. */
export interface Chords {
  readonly count: number;
  /** Where each one ends. */
  readonly points: () => Vec2[];
}

export function chordTo(end: Vec2): Chords {
  return { count: 1, points: () => [end] };
}

/** A Bézier curve of any degree, by its control points. */
export function bezierChords(controls: Vec2[], tolerance: Tolerance): Chords {
  const legs = controls.slice(1).map((point, i) => point.subtract(controls[i]));
  const bend = Math.max(...legs.slice(1).map((leg, i) => leg.distanceTo(legs[i])));
  const stray = tolerance(DEFAULT_STRAY * legs.reduce((sum, leg) => sum + leg.length, 0));
  // Wang's bound on the number of even steps.
  const count = Math.ceil(Math.sqrt((legs.length * (legs.length - 1) * bend) / (8 * stray))) || 1;
  if (count > MAX_VERTICES) throw tooManyVertices('A curve at this tolerance');
  const endOf = (_: unknown, i: number): Vec2 => {
    const points = controls.slice();
    for (let last = points.length - 1; last > 0; last--) {
      for (let j = 0; j < last; j++) points[j] = points[j].lerp(points[j + 1], (i + 1) / count);
    }
    return points[0];
  };
  return { count, points: () => Array.from({ length: count }, endOf) };
}

export interface EllipticalArc {
  readonly rx: number;
  readonly ry: number;
  readonly degrees: number;
  readonly isLarge: boolean;
  /** Whether it runs from +x toward +y. */
  readonly isPositive: boolean;
}

/** An elliptical arc, by the rules in the SVG specification's notes on implementing arcs. */
export function arcChords(from: Vec2, to: Vec2, arc: EllipticalArc, tolerance: Tolerance): Chords {
  if (arc.rx === 0 || arc.ry === 0 || from.distanceTo(to) === 0) return chordTo(to);
  const radians = (arc.degrees / 180) * Math.PI;
  const side = arc.isPositive ? 1 : -1;
  // On the unit circle that the ellipse is stretched from, the ends are at ±half from the chord's middle.
  const chord = to.subtract(from).rotate(-radians);
  const given = new Vec2(chord.x / Math.abs(arc.rx) / 2, chord.y / Math.abs(arc.ry) / 2);
  const growth = Math.max(1, given.length);
  const half = given.scale(1 / growth);
  const [rx, ry] = [Math.abs(arc.rx) * growth, Math.abs(arc.ry) * growth];
  const offCentre = growth > 1 ? 0 : Math.sqrt(Math.max(0, 1 - half.dot(half)));
  const centre = half
    .normalize()
    .perpendicular()
    .scale(arc.isLarge ? -side * offCentre : side * offCentre);

  const radius = Math.max(rx, ry);
  const stray = tolerance(2 * DEFAULT_STRAY * Math.min(radius, arc.isLarge ? radius : chord.length));
  if (chordCount(radius, stray) * (arc.isLarge ? 1 : half.length) > MAX_VERTICES)
    throw tooManyVertices('An arc at this tolerance');
  const [first, last] = [half.negate().subtract(centre), half.subtract(centre)];
  const halfwayOf = (start: Vec2, end: Vec2): Vec2 =>
    end.subtract(start).perpendicular().scale(-side).normalize();
  // A chord whose middle is `span` from its end, on the unit circle, sags by half the square of that. Each halving is a square root.
  let halvings = 0;
  const span = first.distanceTo(last) > 0 ? halfwayOf(first, last).distanceTo(first) : 0;
  for (let square = span * span; (radius * square) / 2 > stray; halvings++)
    square /= 2 + Math.sqrt(Math.max(0, 4 - square));

  const pointsBetween = (start: Vec2, end: Vec2, depth: number): Vec2[] => {
    if (depth === 0) return [];
    const halfway = halfwayOf(start, end);
    const { x, y } = centre.add(halfway);
    const point = from.lerp(to, 0.5).add(new Vec2(x * rx, y * ry).rotate(radians));
    return pointsBetween(start, halfway, depth - 1).concat(point, pointsBetween(halfway, end, depth - 1));
  };
  return { count: 1 << halvings, points: () => pointsBetween(first, last, halvings).concat(to) };
}

// Turns the curves of a path into chords. Each function gives the points after the start.
import { chordCount } from '../../geometry/outlines.js';
import { tooManyVertices } from '../../geometry/ring.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';

/** How far a chord may lie from its curve unless the caller says, as a fraction of the curve's size. */
const DEFAULT_STRAY = 0.001;

/** A Bézier curve of any degree, by its control points. */
export function bezierPoints(controls: Vec2[], tolerance: number | undefined): Vec2[] {
  const legs = controls.slice(1).map((point, i) => point.subtract(controls[i]));
  const bend = Math.max(...legs.slice(1).map((leg, i) => leg.distanceTo(legs[i])));
  const stray = tolerance ?? DEFAULT_STRAY * legs.reduce((sum, leg) => sum + leg.length, 0);
  // Wang's bound on the number of even steps.
  const count = Math.ceil(Math.sqrt((legs.length * (legs.length - 1) * bend) / (8 * stray))) || 1;
  if (count > MAX_VERTICES) throw tooManyVertices('A curve at this tolerance');
  return Array.from({ length: count }, (_, i) => {
    const points = controls.slice();
    for (let last = points.length - 1; last > 0; last--) {
      for (let j = 0; j < last; j++) points[j] = points[j].lerp(points[j + 1], (i + 1) / count);
    }
    return points[0];
  });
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
export function arcPoints(from: Vec2, to: Vec2, arc: EllipticalArc, tolerance: number | undefined): Vec2[] {
  if (arc.rx === 0 || arc.ry === 0 || from.distanceTo(to) === 0) return [to];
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
  const stray = tolerance ?? 2 * DEFAULT_STRAY * Math.min(radius, arc.isLarge ? radius : chord.length);
  if (chordCount(radius, stray) * (arc.isLarge ? 1 : half.length) > MAX_VERTICES)
    throw tooManyVertices('An arc at this tolerance');
  const middle = from.lerp(to, 0.5);
  const points: Vec2[] = [];
  const divide = (start: Vec2, end: Vec2): void => {
    const halfway = end.subtract(start).perpendicular().scale(-side).normalize();
    const span = halfway.distanceTo(start);
    if ((radius * span * span) / 2 <= stray || start.distanceTo(end) === 0) return;
    divide(start, halfway);
    const { x, y } = centre.add(halfway);
    points.push(middle.add(new Vec2(x * rx, y * ry).rotate(radians)));
    divide(halfway, end);
  };
  divide(half.negate().subtract(centre), half.subtract(centre));
  return [...points, to];
}

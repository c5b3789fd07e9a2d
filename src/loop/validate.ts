import { GeometryError } from '../math/error.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import { formatPoint } from '../math/vec2.js';
import { figureOf } from './compound.js';
import { findFlaw, type Flaw } from './crossings.js';
import { Figure, type Placed, placed } from './figure.js';
import {
  hasArea,
  isClockwise,
  isConvexRing,
  reversed,
  type Ring,
  tooManyVertices,
  vertexCountOf,
} from './ring.js';

function crossingError(flaw: Flaw, what: string, other: string, remedy: string): GeometryError {
  const { kind, a, b } = flaw;
  return new GeometryError(
    'self-intersection',
    `${what} ${kind} ${other} at ${formatPoint(flaw)}, on the edges from vertex ${a.index} ${formatPoint(a)} and vertex ${b.index} ${formatPoint(b)}. ${remedy} from polygon-algebra/boolean.`,
  );
}

function selfCrossingError(flaw: Flaw, what: string): GeometryError {
  return crossingError(flaw, what, 'itself', 'Give the points in order round the outline, or use repair');
}

function loopsError(flaw: Flaw, name: string): GeometryError {
  const [a, b] = [flaw.a, flaw.b].map(({ ring }) => `${name}[${ring}]`);
  if (flaw.kind !== 'nests')
    return a === b ? selfCrossingError(flaw, a) : crossingError(flaw, a, b, 'Use union or difference');
  return new GeometryError(
    'self-intersection',
    `${b} and ${a} overlap or nest inconsistently at ${formatPoint(flaw)}. A hole must be inside-out and lie in solid; an island must be classic and lie in the open.`,
  );
}

function requireArea(ring: Ring, name: string): void {
  if (hasArea(ring)) return;
  const fault = ring.length < 6 ? `has only ${ring.length / 2} distinct points` : 'lies all on one line';
  throw new GeometryError('degenerate', `${name} ${fault}. Give at least three points that enclose an area.`);
}

/** Checks one ring, which has no repeats. It is inverted if it runs clockwise. */
export function checkedLoop(ring: Ring, name: string): Placed {
  if (ring.length > 2 * MAX_VERTICES) throw tooManyVertices(name);
  requireArea(ring, name);
  const isConvex = isConvexRing(ring);
  const flaw = isConvex ? null : findFlaw([ring]);
  if (flaw) throw selfCrossingError(flaw, 'The loop');
  const isInverted = isClockwise(ring);
  return placed(Figure.of(isInverted ? reversed(ring) : ring, isConvex), 0, 0, isInverted);
}

/** Checks the rings of a region, which have no repeats. They are inverted if their solid is unbounded. */
export function checkedLoops(rings: readonly Ring[], name: string): Placed {
  if (vertexCountOf(rings) > MAX_VERTICES) throw tooManyVertices(name);
  rings.forEach((ring, i) => {
    requireArea(ring, `${name}[${i}]`);
  });
  const flaw = findFlaw(rings);
  if (flaw) throw loopsError(flaw, name);

  // Nothing can lie around the largest ring, so its outside is the far outside.
  let outermost: Ring | undefined;
  let greatest = -1;
  for (const ring of rings) {
    const { area } = Figure.of(ring, false).measures;
    if (area > greatest) [outermost, greatest] = [ring, area];
  }
  const isInverted = outermost !== undefined && isClockwise(outermost);
  return placed(figureOf(isInverted ? rings.map(reversed) : rings), 0, 0, isInverted);
}

import { GeometryError } from '../../math/error.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { formatPoint } from '../../math/vec2.js';
import { Figure } from '../figure.js';
import { isSameMap } from '../linear-map.js';
import { type Placed, placed, ringsOf } from '../placed.js';
import {
  dropRepeats,
  hasArea,
  isClockwise,
  isConvexRing,
  reversed,
  type Ring,
  tooManyVertices,
  vertexCountOf,
} from '../ring.js';
import { findFlaw, type Flaw } from './crossings.js';

/** What is wrong and where, as a clause. `nameOf` names a ring by its index. */
export function describeFlaw(flaw: Flaw, nameOf: (ring: number) => string): string {
  const { kind, a, b } = flaw;
  if (kind === 'nests')
    return `${nameOf(b.ring)} and ${nameOf(a.ring)} overlap or nest inconsistently at ${formatPoint(flaw)}`;
  return `${nameOf(a.ring)} ${kind} ${a.ring === b.ring ? 'itself' : nameOf(b.ring)} at ${formatPoint(flaw)}`;
}

function flawError(flaw: Flaw, nameOf: (ring: number) => string): GeometryError {
  const { kind, a, b } = flaw;
  const edges = `on the edges from vertex ${a.index} ${formatPoint(a)} and vertex ${b.index} ${formatPoint(b)}`;
  const remedy =
    a.ring === b.ring
      ? 'Give the points in order round the outline, or use repair'
      : 'Use union or difference';
  const advice =
    kind === 'nests'
      ? '. A hole must be inside-out and lie in solid; an island must be classic and lie in the open.'
      : `, ${edges}. ${remedy} from polygon-algebra/boolean.`;
  return new GeometryError('self-intersection', describeFlaw(flaw, nameOf) + advice);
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
  if (flaw) throw flawError(flaw, () => 'The loop');
  const isInverted = isClockwise(ring);
  return placed(Figure.of(isInverted ? reversed(ring) : ring, isConvex), 0, 0, isInverted);
}

/** Checks the rings of a region, which have no repeats. They are inverted if their solid is unbounded. */
export function checkedLoops(rings: readonly Ring[], name: string): Placed {
  const loops = loopsOrFlaw(rings, name);
  if ('kind' in loops) throw flawError(loops, (ring) => `${name}[${ring}]`);
  return loops;
}

/** Likewise, but where the rings cross or nest wrongly, it gives that flaw. */
export function loopsOrFlaw(rings: readonly Ring[], name: string): Placed | Flaw {
  if (vertexCountOf(rings) > MAX_VERTICES) throw tooManyVertices(name);
  rings.forEach((ring, i) => {
    requireArea(ring, `${name}[${i}]`);
  });
  const flaw = findFlaw(rings);
  if (flaw) return flaw;

  // Nothing can lie around the largest ring, so its outside is the far outside.
  let outermost: Ring | undefined;
  let greatest = -1;
  for (const ring of rings) {
    const { area } = Figure.of(ring, false).measures;
    if (area > greatest) [outermost, greatest] = [ring, area];
  }
  const isInverted = outermost !== undefined && isClockwise(outermost);
  return placed(Figure.ofRings(isInverted ? rings.map(reversed) : rings), 0, 0, isInverted);
}

/** Checks some polygons as the loops of one region. */
export function joinLoops(loops: readonly Placed[]): Placed {
  const rings = loops.map((loop) => dropRepeats(ringsOf(loop)[0]));
  const joined = loopsOrFlaw(rings, 'loops');
  if (!('kind' in joined)) return joined;
  // Rounding can make loops that touch cross. If all were moved alike, as a region's own are, they are judged as they were before that.
  const [
    {
      figure: { map },
      offsetX,
      offsetY,
    },
  ] = loops;
  const isMovedAlike = loops.every(
    (loop) => loop.offsetX === offsetX && loop.offsetY === offsetY && isSameMap(loop.figure.map, map),
  );
  const unmoved = ({ figure, isInverted }: Placed): Ring =>
    ringsOf(placed(figure.source ?? figure, 0, 0, isInverted))[0];
  const before = isMovedAlike ? loopsOrFlaw(loops.map(unmoved), 'loops') : joined;
  if ('kind' in before) throw flawError(joined, (ring) => `loops[${ring}]`);
  return placed(map ? before.figure.mapped(map) : before.figure, offsetX, offsetY, before.isInverted);
}

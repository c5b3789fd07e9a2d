// The clipper knows only bounded shapes. An unbounded solid is the complement of one, and
// De Morgan's laws turn every operation into operations on those.
import { readAll } from '../geometry/budget.js';
import { isRoundArena } from '../geometry/placed.js';
import { isSliver, type Ring, vertexCountOf } from '../geometry/ring.js';
import { isIterable, isRecord } from '../math/input.js';
import { CLIP_OVERLAP, GRID_SCALE } from '../math/tolerance.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape, Shape } from '../shape/shape.js';
import { overlay } from './clipper.js';
import { flattened, type Flattening, toleranceOf, type ToRegionOptions } from './flatten.js';
import { foldPairs, unite } from './fold.js';
import { ringsOnGrid } from './grid.js';
import { Mesh } from './mesh.js';
import { regionOf } from './result.js';
import { subtract } from './subtract.js';

/** What some rings on the grid enclose or, if inverted, all the rest. */
export interface Operand {
  readonly rings: Ring[];
  readonly isInverted: boolean;
  /** If the rings have yet to be united, the operands that they came from. Tiles never need it, once their shared edges are gone. */
  readonly parts?: Ring[][];
}

/** With more operands than this, it pays to cancel shared edges before the clipper sees them. */
const MANY_OPERANDS = 16;

function operandOf(solid: AnyShape, name: string, tolerance?: number, by?: Flattening): Operand {
  requireShape(solid, name);
  return { rings: ringsOnGrid(flattened(solid, tolerance, by)), isInverted: solid.isInverted };
}

function negated({ rings, isInverted, parts }: Operand): Operand {
  return { rings, isInverted: !isInverted, parts };
}

function operandsOf(given: readonly unknown[]): Operand[] {
  const [first, second] = given;
  const isList = isIterable(first) && given.length <= 2 && !(second instanceof Shape);
  const last = given.at(-1);
  if (!isList && isRecord(last) && 'tolerance' in last)
    throw new TypeError('Options follow a list of solids. Write ([a, b], { tolerance }).');
  const tolerance = isList ? toleranceOf(second as ToRegionOptions | undefined) : undefined;
  return readAll(
    (isList ? first : given) as Iterable<AnyShape>,
    'solids',
    (solid, i) => operandOf(solid, `solids[${i}]`, tolerance),
    ({ rings }) => vertexCountOf(rings),
  );
}

export function unionOf(operands: Operand[]): Operand {
  const parts: Ring[][] = [];
  const openings: Ring[][] = [];
  for (const { rings, isInverted } of operands) {
    if (isInverted) openings.push(rings);
    else if (rings.length > 0) parts.push(rings);
  }
  const isMany = parts.length > MANY_OPERANDS;
  const bounded = parts.flat();
  const solid = isMany ? new Mesh(bounded).takeLoops() : bounded;

  if (openings.length === 0)
    return {
      rings: isMany ? solid : overlay('union', solid, []),
      isInverted: false,
      parts: isMany ? parts : undefined,
    };
  const open = foldPairs(openings, 'intersection');
  return {
    rings: solid.length === 0 && openings.length > 1 ? open : subtract(open, isMany ? unite(parts) : solid),
    isInverted: true,
  };
}

/** The tolerance in the options of an operation on two solids. A third shape is an easy slip there, as `union` takes any number. */
export function toleranceAfterTwo(options: ToRegionOptions | undefined, remedy: string): number | undefined {
  if (options instanceof Shape)
    throw new TypeError(`This takes two solids, but was given more. Use ${remedy}.`);
  return toleranceOf(options);
}

export function finished({ rings, isInverted, parts }: Operand): Region {
  return regionOf(rings, isInverted, parts);
}

/**
 * All that is solid in any of the solids, which may come one by one, or as one iterable and its options. The
 * union of none is `Region.EMPTY`.
 *
 * @example
 * ```ts
 * const tiles = [0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10));
 * union(tiles).loops[0].equals(Polygon.rectangle(0, 0, 30, 10)); // => true
 * ```
 */
export function union(
  ...solids: readonly AnyShape[] | readonly [solids: Iterable<AnyShape>, options?: ToRegionOptions]
): Region {
  return finished(unionOf(operandsOf(solids)));
}

/**
 * All that is solid in every one of the solids, which may come one by one, or as one iterable and its
 * options. The intersection of none is `Region.ALL`.
 *
 * @example
 * ```ts
 * intersection(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 7, 10, 10)).area; // => 6
 * ```
 */
export function intersection(
  ...solids: readonly AnyShape[] | readonly [solids: Iterable<AnyShape>, options?: ToRegionOptions]
): Region {
  return finished(negated(unionOf(operandsOf(solids).map(negated))));
}

/**
 * All that is solid in `a` and not in `b`. Round shapes are flattened so that it lies within `a`, and is clear of `b`.
 *
 * @example
 * ```ts
 * difference(Region.ALL, Polygon.rectangle(0, 0, 10, 10)).contains([5, 5]); // => false
 * ```
 */
export function difference(a: AnyShape, b: AnyShape, options?: ToRegionOptions): Region {
  const tolerance = toleranceAfterTwo(options, 'difference(a, union(b, c))');
  requireShape(a, 'a');
  requireShape(b, 'b');
  // Only the wall of a round arena lies outside its arcs.
  const kept = operandOf(a, 'a', tolerance, isRoundArena(a) ? 'tangents' : 'chords');
  const taken = operandOf(b, 'b', tolerance, isRoundArena(b) ? 'chords' : 'tangents');
  const rest = negated(unionOf([negated(kept), taken]));
  if (a.figure.radius === 0 || b.figure.radius === 0) return finished(rest);
  // A straight side that two round shapes share is rounded from different ends, which leaves a hair between them.
  return finished({
    ...rest,
    rings: rest.rings.filter((ring) => !isSliver(ring, CLIP_OVERLAP * GRID_SCALE)),
  });
}

/**
 * All that is solid in one of the two, and not in both.
 *
 * @example
 * ```ts
 * xor(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 0, 10, 10)).area; // => 160
 * ```
 */
export function xor(a: AnyShape, b: AnyShape, options?: ToRegionOptions): Region {
  const tolerance = toleranceAfterTwo(options, 'xor(xor(a, b), c)');
  const [first, second] = [operandOf(a, 'a', tolerance), operandOf(b, 'b', tolerance)];
  return regionOf(overlay('xor', first.rings, second.rings), first.isInverted !== second.isInverted);
}

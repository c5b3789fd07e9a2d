// The clipper knows only bounded shapes. An unbounded solid is the complement of one, and
// De Morgan's laws turn every operation into operations on those.
import { readAll } from '../geometry/budget.js';
import { type Ring, vertexCountOf } from '../geometry/ring.js';
import { isIterable, refuseClone } from '../math/input.js';
import type { AnyShape } from '../shape/any-shape.js';
import type { Region } from '../shape/region.js';
import { requireShape, Shape } from '../shape/shape.js';
import { clip } from './clipper.js';
import { flattened, ringsOnGrid } from './flatten.js';
import { foldPairs, unite } from './fold.js';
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

export function operandOf(solid: AnyShape, name: string): Operand {
  requireShape(solid, name);
  return { rings: ringsOnGrid(flattened(solid)), isInverted: solid.isInverted };
}

function negated({ rings, isInverted, parts }: Operand): Operand {
  return { rings, isInverted: !isInverted, parts };
}

function operandsOf(given: readonly AnyShape[] | readonly [Iterable<AnyShape>]): Operand[] {
  const solids = given.length === 1 && isIterable(given[0]) ? given[0] : (given as readonly AnyShape[]);
  return readAll(
    solids,
    'solids',
    (solid, i) => operandOf(solid, `solids[${i}]`),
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
      rings: isMany ? solid : clip('union', solid, []),
      isInverted: false,
      parts: isMany ? parts : undefined,
    };
  const open = foldPairs(openings, 'intersection');
  return {
    rings: solid.length === 0 && openings.length > 1 ? open : subtract(open, isMany ? unite(parts) : solid),
    isInverted: true,
  };
}

/** Refuses a third shape, which is an easy slip as `union` takes any number. The index that `reduce` passes is allowed. */
function refuseMore(extras: unknown[], remedy: string): void {
  refuseClone(extras[0], 'The third argument');
  if (extras[0] instanceof Shape)
    throw new TypeError(`This takes two solids, but was given more. Use ${remedy}.`);
}

export function finished({ rings, isInverted, parts }: Operand): Region {
  return regionOf(rings, isInverted, parts);
}

/**
 * All that is solid in any of the solids, which may come one by one or as one iterable. The union
 * of none is `Region.EMPTY`.
 *
 * @example
 * ```ts
 * const tiles = [0, 10, 20].map((x) => Polygon.rectangle(x, 0, 10, 10));
 * union(tiles).loops[0].equals(Polygon.rectangle(0, 0, 30, 10)); // => true
 * ```
 */
export function union(...solids: readonly AnyShape[] | readonly [Iterable<AnyShape>]): Region {
  return finished(unionOf(operandsOf(solids)));
}

/**
 * All that is solid in every one of the solids, which may come one by one or as one iterable. The
 * intersection of none is `Region.ALL`.
 *
 * @example
 * ```ts
 * intersection(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 7, 10, 10)).area; // => 6
 * ```
 */
export function intersection(...solids: readonly AnyShape[] | readonly [Iterable<AnyShape>]): Region {
  return finished(negated(unionOf(operandsOf(solids).map(negated))));
}

/**
 * All that is solid in `a` and not in `b`.
 *
 * @example
 * ```ts
 * difference(Region.ALL, Polygon.rectangle(0, 0, 10, 10)).contains([5, 5]); // => false
 * ```
 */
export function difference(a: AnyShape, b: AnyShape): Region;
export function difference(a: AnyShape, b: AnyShape, ...none: unknown[]): Region {
  refuseMore(none, 'difference(a, union(b, c))');
  return finished(negated(unionOf([negated(operandOf(a, 'a')), operandOf(b, 'b')])));
}

/**
 * All that is solid in one of the two, and not in both.
 *
 * @example
 * ```ts
 * xor(Polygon.rectangle(0, 0, 10, 10), Polygon.rectangle(8, 0, 10, 10)).area; // => 160
 * ```
 */
export function xor(a: AnyShape, b: AnyShape): Region;
export function xor(a: AnyShape, b: AnyShape, ...none: unknown[]): Region {
  refuseMore(none, 'xor(xor(a, b), c)');
  const [first, second] = [operandOf(a, 'a'), operandOf(b, 'b')];
  return regionOf(clip('xor', first.rings, second.rings), first.isInverted !== second.isInverted);
}

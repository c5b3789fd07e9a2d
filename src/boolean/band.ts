// Resolves the raw outlines of an offset. Where the distance exceeds the radius of a finely divided
// curve, each of its concave joins crosses all the others, so a long outline is resolved in parts.
import { reversed, type Ring } from '../geometry/ring.js';
import { CLIP_OVERLAP } from '../math/tolerance.js';
import { overlay, type Join, type RawOutline, rawOutlines } from './clipper.js';
import { uniteInOrder } from './fold.js';
import { tangentOutline } from './tangent-outline.js';

/** How many concave joins the clipper takes at once. */
const JOINS_AT_ONCE = 16;
/** Up to this many in every ring, the outlines are resolved in one go. */
const FEW_JOINS = 4 * JOINS_AT_ONCE;

/** The points of a ring from one position forward to another, both included. */
function stretchOf(ring: Ring, from: number, to: number): Ring {
  return from <= to ? ring.slice(from, to + 2) : ring.slice(from).concat(ring.slice(0, to + 2));
}

/** The band between a ring and its raw outline, as shapes that each overlap the next. They wind backward if it shrinks. */
function partsOfBand(given: Ring, { ring, returns }: RawOutline): Ring[][] {
  if (returns.length <= FEW_JOINS) return [[ring, reversed(given)]];
  const parts: Ring[][] = [];
  for (let first = 0; first < returns.length; first += JOINS_AT_ONCE) {
    const [start, givenStart] = returns[first];
    const [end, givenEnd] = returns[(first + JOINS_AT_ONCE + 1) % returns.length];
    const wayBack = reversed(stretchOf(given, givenStart, givenEnd)).slice(4);
    parts.push([stretchOf(ring, start, end).concat(wayBack)]);
  }
  return parts;
}

/** As a join, `'tangents'` is round, but passes outside the arc. */
export type OffsetJoin = Join | 'tangents';

/** Rings on the grid, grown by a distance in the user's units, or shrunk by a negative one. */
export function offsetRings(rings: Ring[], distance: number, join: OffsetJoin, tolerance: number): Ring[] {
  const resolved = (outlines: RawOutline[]): Ring[] =>
    overlay(
      'union',
      outlines.map(({ ring }) => ring),
      [],
    );
  const outlines =
    join === 'tangents'
      ? rings.map((ring) => tangentOutline(ring, distance, tolerance))
      : rawOutlines(rings, 'filled', distance, join, tolerance);
  if (Math.abs(distance) <= CLIP_OVERLAP || outlines.every(({ returns }) => returns.length <= FEW_JOINS))
    return resolved(outlines);

  const parts = outlines.flatMap((outline, i) => partsOfBand(rings[i], outline));
  const band = uniteInOrder(distance > 0 ? parts : parts.map((part) => part.map(reversed)));
  // The solid reaches a little into the band, so that rounding can leave no crack between them.
  const solid = resolved(
    rawOutlines(rings, 'filled', Math.sign(distance) * CLIP_OVERLAP, 'bevel', tolerance),
  );
  return overlay(distance > 0 ? 'union' : 'difference', solid, band);
}

// The solid that a stroke paints.
import { repair } from '../../boolean/repair.js';
import { type Brush, strokeLines } from '../../boolean/stroke.js';
import { DEFAULT_SAG } from '../../geometry/outlines.js';
import { ringsOf } from '../../geometry/placed.js';
import { pairsOf, readPoints } from '../../geometry/ring.js';
import { Region } from '../../shape/region.js';
import { greatestStretchOf, mapPoint } from '../matrix.js';
import { lengthIn } from './attributes.js';
import { diagonalOf } from './basic-shapes.js';
import type { Subpath } from './path.js';
import { isKeyword } from './style.js';
import type { Scope } from './walk.js';

/** The subpaths are in the element's own coordinates, and the result is in the root's. */
export function paintedRegion(subpaths: Subpath[], scope: Scope, tolerance: number | undefined): Region {
  // The stroke is made at its final size, so that its tolerance holds there, and is then given the rest of its transform.
  const stretch = greatestStretchOf(scope.matrix);
  const brush = brushOf(scope, stretch, tolerance);
  if (!(brush.radius > 0)) return Region.EMPTY;
  const lines = subpaths
    // A move that nothing follows paints nothing. A line of no length paints its caps.
    .filter(({ points, isClosed }) => points.length > 1 || isClosed)
    .map(({ points, isClosed }) => ({
      points: readPoints(
        points.map((point) => point.scale(stretch)),
        'points',
      ),
      isClosed,
    }));
  const rings = ringsOf(strokeLines(lines, brush));
  return repair(
    rings.map((ring) =>
      pairsOf(ring).map(([x, y]) => mapPoint({ x: x / stretch, y: y / stretch }, scope.matrix)),
    ),
  );
}

function brushOf({ style, viewport }: Scope, stretch: number, tolerance: number | undefined): Brush {
  const radius = ((lengthIn(style, 'stroke-width', diagonalOf(viewport)) ?? 1) * stretch) / 2;
  const miterLimit = Number(style['stroke-miterlimit']);
  return {
    radius,
    cap: (['round', 'square'] as const).find((cap) => isKeyword(style['stroke-linecap'], cap)) ?? 'flat',
    join: (['round', 'bevel'] as const).find((join) => isKeyword(style['stroke-linejoin'], join)) ?? 'miter',
    bevelsBeyond: miterLimit >= 1 ? miterLimit : 4,
    tolerance: tolerance ?? radius * DEFAULT_SAG,
  };
}

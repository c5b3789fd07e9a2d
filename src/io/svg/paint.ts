// The solid that a stroke paints.
import { toGrid } from '../../boolean/grid.js';
import { uniteInOrder } from '../../boolean/fold.js';
import { regionOf } from '../../boolean/result.js';
import { type Brush, strokeParts } from '../../boolean/stroke.js';
import { DEFAULT_SAG } from '../../geometry/outlines.js';
import { dropRepeats, pairsOf, readPoints, reversed, type Ring } from '../../geometry/ring.js';
import { Region } from '../../shape/region.js';
import { greatestStretchOf } from '../matrix.js';
import { lengthIn } from './attributes.js';
import { diagonalOf } from './basic-shapes.js';
import type { Subpath } from './path.js';
import { isKeyword } from './style.js';
import type { Scope } from './walk.js';

/** The subpaths are in the element's own coordinates, and the result is in the root's. */
export function paintedRegion(subpaths: Subpath[], scope: Scope, tolerance: number | undefined): Region {
  // The stroke is made at its final size, so that the grid is as fine as elsewhere, and then given the rest of its transform.
  const stretch = greatestStretchOf(scope.matrix);
  const brush = brushOf(scope, stretch, tolerance);
  if (!(brush.radius > 0)) return Region.EMPTY;
  const { a, b, c, d, e, f } = scope.matrix;
  const [dx, dy] = toGrid([e, f]);
  const mapped = (ring: Ring): Ring => {
    const image = pairsOf(ring).flatMap(([x, y]) => [
      Math.round((a * x + c * y) / stretch) + dx,
      Math.round((b * x + d * y) / stretch) + dy,
    ]);
    return a * d < b * c ? reversed(image) : image;
  };
  const parts = subpaths
    // A move that nothing follows paints nothing. A line of no length paints its caps.
    .filter(({ points, isClosed }) => points.length > 1 || isClosed)
    .flatMap(({ points, isClosed }) => {
      const line = toGrid(
        readPoints(
          points.map((point) => point.scale(stretch)),
          'points',
        ),
      );
      // A line that is closed by going back over itself has joins at its ends, and no caps.
      const isFolded = isClosed && dropRepeats(line.slice()).length === 4;
      return strokeParts(
        line,
        isClosed,
        isFolded ? { ...brush, cap: brush.join === 'round' ? 'round' : 'flat' } : brush,
      );
    });
  return regionOf(uniteInOrder(parts.map((rings) => rings.map(mapped))), false);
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

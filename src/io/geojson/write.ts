import { flattened } from '../../boolean/flatten.js';
import { groupIslands } from '../../geometry/islands.js';
import { ringsOf } from '../../geometry/placed.js';
import { isClockwise, pairsOf, readPoints, reversed, type Ring } from '../../geometry/ring.js';
import { GeometryError } from '../../math/error.js';
import { optionalFunction, optionsOf, type Point } from '../../math/input.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { requireShape } from '../../shape/shape.js';

/** An RFC 7946 geometry: closed rings of `[x, y]`, outer ones counter-clockwise and holes clockwise. */
export type GeoJSONGeometry =
  | {
      /** One outer ring, and its holes. */
      type: 'Polygon';
      /** The outer ring first. */
      coordinates: [number, number][][];
    }
  | {
      /** Any other number of outer rings. */
      type: 'MultiPolygon';
      /** The rings of each polygon. */
      coordinates: [number, number][][][];
    };

/** Options of {@link toGeoJSON}. */
export interface ToGeoJSONOptions {
  /** Takes each point of the plane to `[longitude, latitude]`: the inverse of `project`. */
  readonly unproject?: (point: [number, number]) => Point;
}

/**
 * A bounded shape as a GeoJSON geometry, with chords for any arcs.
 *
 * @throws A `GeometryError` with the code `out-of-range` for an unbounded solid, which GeoJSON cannot hold.
 * @example
 * ```ts
 * JSON.stringify(toGeoJSON(Polygon.solid([0, 0, 4, 0, 0, 3])).coordinates); // => [[[0,0],[4,0],[0,3],[0,0]]]
 * ```
 */
export function toGeoJSON(solid: AnyShape, options?: ToGeoJSONOptions): GeoJSONGeometry {
  requireShape(solid, 'solid');
  const { unproject } = optionsOf(options, ['unproject']);
  optionalFunction(unproject, 'unproject');
  if (solid.isInverted) {
    throw new GeometryError(
      'out-of-range',
      'GeoJSON cannot hold a solid that reaches to infinity. Write its negate(), or its intersection with a frame.',
    );
  }
  const positionsOf = (ring: Ring, i: number): [number, number][] => {
    const points = unproject
      ? readPoints(
          pairsOf(ring).map((point) => unproject(point)),
          'The result of unproject',
        )
      : ring;
    // A projection may mirror, as one to a canvas does, and RFC 7946 fixes the winding.
    const wound = unproject && isClockwise(points) !== i > 0 ? reversed(points) : points;
    return pairsOf([...wound, wound[0], wound[1]]);
  };
  const parts = groupIslands(ringsOf(flattened(solid)), false).bounded.map((island) =>
    island.map(positionsOf),
  );
  return parts.length === 1
    ? { type: 'Polygon', coordinates: parts[0] }
    : { type: 'MultiPolygon', coordinates: parts };
}

import { encloses, pairsOf, type Ring } from '../../geometry/ring.js';
import { GeometryError } from '../../math/error.js';
import { Polygon } from '../../shape/polygon.js';
import { ringsOf, type Solid } from '../../shape/region.js';
import { requireSolid } from '../../shape/shape.js';
import { Bvh } from '../../spatial/bvh.js';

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

/** Loops do not cross, so any vertex of the hole that is off the ring decides. If all are on it, so does an edge. */
function surrounds(ring: Ring, hole: Ring): boolean {
  for (let i = 0; i < hole.length; i += 2) {
    const verdict = encloses(ring, hole[i], hole[i + 1]);
    if (verdict !== null) return verdict;
  }
  return encloses(ring, (hole[0] + hole[2]) / 2, (hole[1] + hole[3]) / 2) ?? true;
}

/**
 * A bounded solid as a GeoJSON geometry.
 *
 * @throws A `GeometryError` with the code `out-of-range` for an unbounded solid, which GeoJSON cannot hold.
 * @example
 * ```ts
 * JSON.stringify(toGeoJSON(Polygon.solid([0, 0, 4, 0, 0, 3])).coordinates); // => [[[0,0],[4,0],[0,3],[0,0]]]
 * ```
 */
export function toGeoJSON(solid: Solid): GeoJSONGeometry {
  requireSolid(solid, 'solid');
  if (solid.isInverted) {
    throw new GeometryError(
      'out-of-range',
      'GeoJSON cannot hold a solid that reaches to infinity. Write its negate(), or its intersection with a frame.',
    );
  }
  const rings = ringsOf(solid);
  const loops = (solid instanceof Polygon ? [solid] : solid.loops).map((loop, i) => ({
    loop,
    part: [rings[i]],
  }));
  const outers = loops.filter(({ loop }) => !loop.isInsideOut);
  const tree = outers.length > 1 ? Bvh.of(outers.map(({ loop }) => loop.bounds)) : null;
  for (const {
    loop,
    part: [hole],
  } of loops) {
    if (!loop.isInsideOut) continue;
    const [x, y] = hole;
    const around =
      tree
        ?.search(x, y, x, y)
        .map((i) => outers[i])
        .sort((a, b) => a.loop.area - b.loop.area) ?? outers;
    // The largest needs no test: the hole lies in one of them.
    around.find(({ part }, i) => i === around.length - 1 || surrounds(part[0], hole))?.part.push(hole);
  }
  const parts = outers.map(({ part }) => part.map((ring) => pairsOf([...ring, ring[0], ring[1]])));
  return parts.length === 1
    ? { type: 'Polygon', coordinates: parts[0] }
    : { type: 'MultiPolygon', coordinates: parts };
}

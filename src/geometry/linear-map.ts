import type { Box } from '../math/bounds.js';
import { lengthOf } from '../math/portable.js';
import { STRIDE } from './convex-piece.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** Takes p to (a·u + c·v, b·u + d·v), where (u, v) is p less the origin. */
export interface LinearMap {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly originX: number;
  readonly originY: number;
}

export function determinantOf({ a, b, c, d }: LinearMap): number {
  return a * d - b * c;
}

/**
 * The coordinate about which to map a shape that spans `min` to `max`. Far from zero it is one of
 * the shape's own, so that no digits are lost. Either way, subtracting it is exact.
 */
function originFor(min: number, max: number): number {
  return Math.min(Math.abs(min), Math.abs(max)) > 2 * (max - min) ? min : 0;
}

/** Maps the edges of one loop. A mirrored loop is reversed, so that it stays counter-clockwise. */
export function mapEdges(source: number[], map: LinearMap): number[] {
  const { a, b, c, d, originX, originY } = map;
  const edges = source.slice();
  // A turn with a uniform scale stretches all normals alike, which saves a square root for each.
  const shrink = a === d && b === -c ? 1 / lengthOf(a, b) : 0;
  for (let i = 0; i < edges.length; i += STEP) {
    const x = edges[i] - originX;
    const y = edges[i + 1] - originY;
    const nx = d * edges[i + 2] - b * edges[i + 3];
    const ny = a * edges[i + 3] - c * edges[i + 2];
    const toUnit = shrink || 1 / lengthOf(nx, ny);
    edges[i] = a * x + c * y;
    edges[i + 1] = b * x + d * y;
    edges[i + 2] = nx * toUnit;
    edges[i + 3] = ny * toUnit;
  }
  return determinantOf(map) < 0 ? reverseEdges(edges) : edges;
}

function reverseEdges(edges: number[]): number[] {
  const result = edges.slice();
  for (let i = 0; i < edges.length; i += STRIDE) {
    const start = i === 0 ? 0 : edges.length - i;
    const edge = edges.length - i - STRIDE;
    result[i] = edges[start];
    result[i + 1] = edges[start + 1];
    result[i + 2] = -edges[edge + 2];
    result[i + 3] = -edges[edge + 3];
  }
  return result;
}

/** The figure's own map, if it has one, followed by the linear part of a matrix. */
export function mapAfter(
  figure: Box & { readonly map: LinearMap | null },
  a: number,
  b: number,
  c: number,
  d: number,
): LinearMap {
  const old = figure.map;
  // Adding 0 drops any -0, which JSON would not bring back.
  return {
    a: (old ? a * old.a + c * old.b : a) + 0,
    b: (old ? b * old.a + d * old.b : b) + 0,
    c: (old ? a * old.c + c * old.d : c) + 0,
    d: (old ? b * old.c + d * old.d : d) + 0,
    originX: old ? old.originX : originFor(figure.minX, figure.maxX),
    originY: old ? old.originY : originFor(figure.minY, figure.maxY),
  };
}

export function isSameMap(map: LinearMap | null, other: LinearMap | null): boolean {
  if (!map || !other) return map === other;
  return (['a', 'b', 'c', 'd', 'originX', 'originY'] as const).every((key) => map[key] === other[key]);
}

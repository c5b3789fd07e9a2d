import { orient2d } from '../math/orientation.js';
import { pairsOf, type Ring } from './ring.js';

function halfHull(points: [number, number][]): Ring {
  const chain: Ring = [];
  for (const [x, y] of points) {
    let n = chain.length;
    while (n >= 4 && orient2d(chain[n - 4], chain[n - 3], chain[n - 2], chain[n - 1], x, y) <= 0) n -= 2;
    chain.length = n;
    chain.push(x, y);
  }
  return chain.slice(0, -2);
}

/** The convex hull, counter-clockwise and without collinear vertices (Andrew's monotone chain). */
export function hullRing(flat: number[]): Ring {
  const points = pairsOf(flat).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...halfHull(points), ...halfHull(points.reverse())];
}

// Most results are small and plainly valid. Comparing all their edges shows that in a fifth of
// the time that the sweep in crossings.ts takes.
import { encloses, isClockwise, type Ring, vertexCountOf } from '../geometry/ring.js';
import { orient2d } from '../math/orientation.js';

const FEW_VERTICES = 128;

/** Whether the edge of `a` from `i` shares a point with the edge of `b` from `j`, given that their boxes do. */
export function edgesMeet(a: Ring, i: number, b: Ring, j: number): boolean {
  const sidesOf = (line: Ring, at: number, ends: Ring, from: number): number => {
    const [next, to] = [(at + 2) % line.length, (from + 2) % ends.length];
    const side = (end: number): number =>
      Math.sign(orient2d(line[at], line[at + 1], line[next], line[next + 1], ends[end], ends[end + 1]));
    return side(from) * side(to);
  };
  return sidesOf(a, i, b, j) <= 0 && sidesOf(b, j, a, i) <= 0;
}

/** Whether two rings meet, or a ring meets itself other than from one edge to the next. */
function ringsMeet(a: Ring, b: Ring): boolean {
  for (let i = 0; i < a.length; i += 2) {
    const next = (i + 2) % a.length;
    const [minX, maxX] = [Math.min(a[i], a[next]), Math.max(a[i], a[next])];
    const [minY, maxY] = [Math.min(a[i + 1], a[next + 1]), Math.max(a[i + 1], a[next + 1])];
    for (let j = a === b ? i + 4 : 0, end = a === b && i === 0 ? b.length - 2 : b.length; j < end; j += 2) {
      const to = j + 2 === b.length ? 0 : j + 2;
      const isBeside = (b[j] < minX && b[to] < minX) || (b[j] > maxX && b[to] > maxX);
      if (isBeside || (b[j + 1] < minY && b[to + 1] < minY) || (b[j + 1] > maxY && b[to + 1] > maxY))
        continue;
      if (edgesMeet(a, i, b, j)) return true;
    }
  }
  return false;
}

/** Whether the rings are few and apart, and bound a solid with their left sides. If not, they may still be valid. */
export function isPlainlyValid(rings: Ring[]): boolean {
  if (vertexCountOf(rings) > FEW_VERTICES) return false;
  return rings.every((ring, i) => {
    let depth = 0;
    for (let j = 0; j < rings.length; j++) {
      if (j >= i && ringsMeet(ring, rings[j])) return false;
      if (j !== i && encloses(rings[j], ring[0], ring[1])) depth++;
    }
    return isClockwise(ring) === (depth % 2 === 1);
  });
}

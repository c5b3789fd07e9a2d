import { expect } from 'vitest';
import { exactly, turn, twiceArea } from '../oracles/exact.js';

const pointsOf = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => flat.slice(2 * i, 2 * i + 2));

/**
 * Checks the pieces of both sides of a figure exactly. Each is convex. Each of its sides is either a seam
 * that one other piece has the other way round, or lies on the edge that it names. Their areas add up.
 * Together, that makes them a partition of that side.
 */
export function expectExactPieces(figure) {
  const area = figure.rings().reduce((sum, ring) => sum + twiceArea(pointsOf(ring).map(exactly)), 0n);
  for (const isOutside of [false, true]) {
    const { pieces, boundedCount } = figure.pieces(isOutside);
    if (boundedCount === 0) continue;
    const frame = pieces.slice(boundedCount).map((piece) => piece.toRing());
    const [seams, faults] = [new Set(), []];
    let total = 0n;
    for (const piece of pieces.slice(0, boundedCount)) {
      const points = pointsOf(piece.toRing());
      const ring = points.map(exactly);
      total += twiceArea(ring);
      ring.forEach((start, side) => {
        const next = (side + 1) % ring.length;
        const index = piece.figureEdgeOf(side);
        if (turn(ring.at(side - 1), start, ring[next]) < 0n)
          faults.push(`a reflex corner at ${points[side]}`);
        if (index >= 0) {
          const edge = [index, figure.nextEdge(index)].map((end) =>
            exactly(Object.values(figure.vertexAt(end))),
          );
          if (turn(...edge, start) !== 0n || turn(...edge, ring[next]) !== 0n)
            faults.push(`off edge ${index}`);
        } else if (!seams.delete(`${points[next]} ${points[side]}`)) {
          seams.add(`${points[side]} ${points[next]}`);
        }
      });
    }
    expect(faults).toEqual([]);
    expect(seams.size, 'the seams with no partner, which are the sides of the frame').toBe(frame.length);
    expect(total).toBe(isOutside ? twiceArea(frame.map(exactly)) - area : area);
  }
}

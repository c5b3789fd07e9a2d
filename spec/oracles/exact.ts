// Geometry in whole numbers of any size, so with no rounding at all.

/** Every double that the specs use is a whole multiple of 2⁻²⁰⁰. */
export const exactly = (point) => point.map((value) => BigInt(value * 2 ** 200));

/** Twice the signed area of a triangle. */
export const turn = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

export const twiceArea = (ring) =>
  ring.reduce((sum, point, i) => sum + turn(ring[0], ring.at(i - 1), point), 0n);

/** Whether a ray from a point crosses some rings an odd number of times. */
export function crossesOddly(rings, given) {
  const point = exactly(given);
  let isOdd = false;
  for (const ring of rings.map((points) => points.map(exactly))) {
    ring.forEach((b, i) => {
      const a = ring.at(i - 1);
      if (a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0n === b[1] > a[1]) isOdd = !isOdd;
    });
  }
  return isOdd;
}

// Slow and obvious geometry on plain [x, y] points. It shares no code with the library, and knows
// nothing of pieces or of sets of translations.

export const pointsOf = (polygon) => polygon.vertices.map(({ x, y }) => [x, y]);
export const edgesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (a, k) => [a[0] * k, a[1] * k];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
export const norm = (a) => Math.hypot(a[0], a[1]);
export const moved = (ring, by) => ring.map((point) => plus(point, by));

export const signedArea = (ring) =>
  edgesOf(ring).reduce((sum, [a, b]) => sum + cross(minus(a, ring[0]), minus(b, ring[0])) / 2, 0);
export const counterClockwise = (ring) => (signedArea(ring) > 0 ? ring : ring.toReversed());

/** The unit normal on the right of an edge. */
export const normalOf = ([a, b]) => times([b[1] - a[1], a[0] - b[0]], 1 / norm(minus(b, a)));

/** How far the furthest point lies on the left of an edge's line. */
export const faceDepth = (edge, points) =>
  Math.max(...points.map((point) => dot(minus(edge[0], point), normalOf(edge))));

/** The penetration depth of two convex counter-clockwise rings, by separating axes. */
export const convexDepth = (a, b) =>
  Math.min(...edgesOf(a).map((edge) => faceDepth(edge, b)), ...edgesOf(b).map((edge) => faceDepth(edge, a)));

export function nearestOnEdge([a, b], point) {
  const along = minus(b, a);
  return plus(
    a,
    times(along, Math.max(0, Math.min(1, dot(minus(point, a), along) / dot(along, along) || 0))),
  );
}

export const distanceToEdge = (edge, point) => norm(minus(nearestOnEdge(edge, point), point));

export const distanceToRings = (rings, point) =>
  rings.flatMap(edgesOf).reduce((least, edge) => Math.min(least, distanceToEdge(edge, point)), Infinity);

/** The distance between two outlines that do not cross. */
export const distanceBetween = (a, b) =>
  Math.min(
    ...a.map((point) => distanceToRings([b], point)),
    ...b.map((point) => distanceToRings([a], point)),
  );

export function windingAround(rings, [x, y]) {
  let winding = 0;
  for (const [a, b] of rings.flatMap(edgesOf)) {
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
      winding += b[1] > a[1] ? 1 : -1;
  }
  return winding;
}

const side = ([a, b], point) => Math.sign(cross(minus(b, a), minus(point, a)));
export const edgesCross = (e, f) => side(e, f[0]) * side(e, f[1]) < 0 && side(f, e[0]) * side(f, e[1]) < 0;

/** Like `edgesCross`, but an end that lies on the other edge counts too. */
const edgesMeet = (e, f) => side(e, f[0]) !== side(e, f[1]) && side(f, e[0]) !== side(f, e[1]);

/** A polygon or a region as plain data. */
export const plainSolid = (solid) => ({
  rings: (solid.loops ?? [solid]).map(pointsOf),
  isUnbounded: solid.loops ? !solid.isBounded : solid.isInsideOut,
});

export const holds = ({ rings, isUnbounded }, point) => (windingAround(rings, point) !== 0) !== isUnbounded;

/** A counter-clockwise ring with every edge moved inward. */
export function inset(ring, skin) {
  const normals = edgesOf(ring).map(normalOf);
  return ring.map((point, i) => {
    const mitre = plus(normals[i], normals.at(i - 1));
    return minus(point, times(mitre, (2 * skin) / dot(mitre, mitre)));
  });
}

/** Whether a ring has no point in a solid. Inset it first, so that touching is clear. */
export function isClear(ring, solid) {
  const own = edgesOf(ring);
  if (holds(solid, ring[0])) return false;
  return solid.rings.every(
    (other) =>
      windingAround([ring], other[0]) === 0 &&
      edgesOf(other).every((edge) => own.every((mine) => !edgesMeet(mine, edge))),
  );
}

/** Whether a polygon is more than `skin` deep in a solid. */
export const isInside = (subject, solid, skin = 1e-4) =>
  !isClear(inset(counterClockwise(pointsOf(subject)), skin), plainSolid(solid));

// Slow and obvious geometry on plain [x, y] points. It shares no code with the library, and knows
// nothing of pieces or of sets of translations.

export const pointsOf = (polygon) => polygon.vertices.map(({ x, y }) => [x, y]);
export const edgesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (a, k) => [a[0] * k, a[1] * k];
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1];
export const cross = (a, b) => a[0] * b[1] - a[1] * b[0];
export const norm = (a) => Math.sqrt(dot(a, a));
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

export function nearestOnEdge(edge, point) {
  const along = minus(edge[1], edge[0]);
  const share = dot(minus(point, edge[0]), along) / dot(along, along) || 0;
  return plus(edge[0], times(along, Math.max(0, Math.min(1, share))));
}

export const distanceToEdge = (edge, point) => norm(minus(nearestOnEdge(edge, point), point));

/** `rings.flatMap(edgesOf)`, which would take most of the laws' time. */
function allEdgesOf(rings) {
  const edges = [];
  for (const ring of rings) ring.forEach((point, i) => edges.push([point, ring[(i + 1) % ring.length]]));
  return edges;
}

export const distanceToRings = (rings, point) =>
  allEdgesOf(rings).reduce((least, edge) => Math.min(least, distanceToEdge(edge, point)), Infinity);

/** The distance between two outlines that do not cross. */
export const distanceBetween = (a, b) =>
  Math.min(
    ...a.map((point) => distanceToRings([b], point)),
    ...b.map((point) => distanceToRings([a], point)),
  );

export function windingAround(rings, [x, y]) {
  let winding = 0;
  for (const [a, b] of allEdgesOf(rings)) {
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]))
      winding += b[1] > a[1] ? 1 : -1;
  }
  return winding;
}

const side = (edge, point) => Math.sign(cross(minus(edge[1], edge[0]), minus(point, edge[0])));
const spansMeet = (e, f, axis) =>
  Math.min(e[0][axis], e[1][axis]) <= Math.max(f[0][axis], f[1][axis]) &&
  Math.min(f[0][axis], f[1][axis]) <= Math.max(e[0][axis], e[1][axis]);

/** The sides of two edges that are in line are mere rounding, so their boxes must meet too. */
export const edgesCross = (e, f) =>
  side(e, f[0]) * side(e, f[1]) < 0 &&
  side(f, e[0]) * side(f, e[1]) < 0 &&
  spansMeet(e, f, 0) &&
  spansMeet(e, f, 1);

/** Like `edgesCross`, but an end that lies on the other edge counts too. */
const edgesMeet = (e, f) => side(e, f[0]) !== side(e, f[1]) && side(f, e[0]) !== side(f, e[1]);

/** The parts of a compound, inflated or not. Any other shape is its own only part. */
export const partsOf = (shape) =>
  shape.parts ?? shape.core?.parts?.map((part) => part.inflate(shape.radius)) ?? [shape];

/** Any shape as plain data: its core, with the solid on the left, and a radius. That of a circle or a capsule is thin. */
export function plainShape(shape) {
  if (shape.core) {
    const core = plainShape(shape.core);
    return { ...core, radius: core.radius + (isRoundArena(core) ? -1 : 1) * shape.radius };
  }
  if (shape.radius === undefined) return { ...plainSolid(shape), radius: 0 };
  const spine = (shape.center ? [shape.center] : [shape.start, shape.end]).map(({ x, y }) => [x, y]);
  return { rings: [spine], isThin: true, isUnbounded: shape.isInsideOut, radius: shape.radius };
}

export const isRoundArena = ({ isThin, isUnbounded }) => isThin && isUnbounded;

/** A shape as a subject: its bounded side. */
export function plainSubject(shape) {
  const plain = plainShape(shape);
  return plain.isUnbounded
    ? { ...plain, rings: plain.rings.map((ring) => ring.toReversed()), isUnbounded: false }
    : plain;
}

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

/** How far short of a point where two rings touch their edges stop. So there, the oracle may miss an overlap this deep. */
export const TOUCH_TRIM = 1e-5;

/** The edges of some rings, moved inward. Where rings touch, they stop short, as the solid has no width there. */
export function erodedEdges(rings, skin) {
  return rings.flatMap((ring) => {
    const others = rings.filter((other) => other !== ring);
    const isTouch = (point) => distanceToRings(others, point) < 4 * skin + 2e-6;
    const divided = edgesOf(ring)
      .flatMap(([a, b]) => {
        const between = others
          .flat()
          .filter(
            (p) =>
              distanceToEdge([a, b], p) < 4 * skin + 2e-6 &&
              Math.min(norm(minus(p, a)), norm(minus(p, b))) > 1e-3,
          );
        return [
          a,
          ...between
            .map((p) => nearestOnEdge([a, b], p))
            .sort((p, q) => norm(minus(p, a)) - norm(minus(q, a))),
        ];
      })
      .filter((p, i, all) => i === 0 || norm(minus(p, all[i - 1])) > 0);
    return edgesOf(inset(divided, skin)).map(([a, b], i) => {
      const trim = times(minus(b, a), Math.min(0.4, (50 * skin + TOUCH_TRIM) / norm(minus(b, a))));
      return [
        isTouch(divided[i]) ? plus(a, trim) : a,
        isTouch(divided[(i + 1) % divided.length]) ? minus(b, trim) : b,
      ];
    });
  });
}

/** Whether a subject, given by its rings and their eroded edges, has no point in a solid. */
export function isClear(rings, eroded, skin, solid) {
  if (eroded.some(([start]) => holds(solid, start))) return false;
  const isSwallowed = (point) => windingAround(rings, point) !== 0 && distanceToRings(rings, point) > skin;
  return solid.rings.every(
    (other) =>
      !other.some(isSwallowed) &&
      edgesOf(other).every((edge) => eroded.every((mine) => !edgesMeet(mine, edge))),
  );
}

/** How far a point lies outside a plain shape. Inside, it is negative, and for an inflated shape it may understate the depth. */
export function signedDistance(plain, point) {
  const distance = distanceToRings(plain.rings, point);
  if (isRoundArena(plain)) return plain.radius - distance;
  return (!plain.isThin && holds(plain, point) ? -distance : distance) - (plain.radius ?? 0);
}

/** The gap between a plain subject and a plain solid. Where their cores meet, it is minus the sum of the radii. */
export function clearance(subject, solid) {
  const [own, others] = [[].concat(...subject.rings), [].concat(...solid.rings)];
  if (isRoundArena(solid))
    return Math.min(...own.map((point) => signedDistance(solid, point))) - subject.radius;
  const edges = allEdgesOf(solid.rings);
  const coresMeet =
    allEdgesOf(subject.rings).some((mine) => edges.some((edge) => edgesCross(mine, edge))) ||
    (!solid.isThin && subject.rings.some(([point]) => holds(solid, point))) ||
    (!subject.isThin && solid.rings.some(([point]) => holds(subject, point)));
  const distances = [
    ...own.map((point) => distanceToRings(solid.rings, point)),
    ...others.map((point) => distanceToRings(subject.rings, point)),
  ];
  return (coresMeet ? 0 : Math.min(...distances)) - subject.radius - solid.radius;
}

/** Whether a subject is more than `skin` deep in a solid. Either may be any shape. */
export function isInside(subject, solid, skin = 1e-4) {
  return partsOf(subject).some((own) => partsOf(solid).some((other) => isPartInside(own, other, skin)));
}

function isPartInside(subject, solid, skin) {
  const [own, other] = [plainSubject(subject), plainShape(solid)];
  if (own.radius + other.radius > 0) return clearance(own, other) < -skin;
  // The eroded edges stop short of where two rings touch, so those points are tried by themselves.
  const isDeepTouch = (ring) => (point) =>
    own.rings.some((next) => next !== ring && distanceToRings([next], point) < skin) &&
    signedDistance(other, point) < -50 * skin;
  return (
    !isClear(own.rings, erodedEdges(own.rings, skin), skin, other) ||
    own.rings.some((ring) => ring.some(isDeepTouch(ring)))
  );
}

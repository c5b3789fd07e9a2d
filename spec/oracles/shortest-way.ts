// The shortest way out ends with a corner of one shape on an edge of the other. So it is the
// nearest point of one such slide, or where two slides cross: try them all, nearest first.
import {
  clearance,
  cross,
  dot,
  edgesOf,
  erodedEdges,
  isClear,
  isRoundArena,
  minus,
  moved,
  nearestOnEdge,
  norm,
  partsOf,
  plainShape,
  plainSubject,
  plus,
  times,
} from './geometry.js';

/** How deep an overlap has to be to count. */
const FLAT_SKIN = 1e-8;
const ROUND_SKIN = 1e-12;

/** The moves of `corners` that put one of them on an edge of `faces` without crossing it. */
function slides(corners, faces) {
  return corners.flatMap((corner, i) => {
    const arms = [corners.at(i - 1), corners[(i + 1) % corners.length]].map((end) => minus(end, corner));
    return edgesOf(faces)
      .filter(([a, b]) => arms.every((arm) => cross(minus(b, a), arm) <= 1e-7))
      .map(([a, b]) => [minus(a, corner), minus(b, corner)]);
  });
}

function crossing([a, b], [c, d]) {
  const [u, v] = [minus(b, a), minus(d, c)];
  const [s, t] = [cross(minus(c, a), v) / cross(u, v), cross(minus(c, a), u) / cross(u, v)];
  return [s, t].every((along) => along >= -1e-9 && along <= 1 + 1e-9) ? [plus(a, times(u, s))] : [];
}

function flatWay(subject, solids, skin) {
  const eroded = erodedEdges(subject.rings, skin);
  const isFree = (move) => {
    const [rings, edges] = [subject.rings, eroded].map((lists) => lists.map((points) => moved(points, move)));
    return solids.every((solid) => isClear(rings, edges, skin, solid));
  };
  const all = solids
    .flatMap(({ rings }) => rings)
    .flatMap((other) =>
      subject.rings.flatMap((ring) => [
        ...slides(ring, other),
        ...slides(other, ring).map((slide) => slide.map((end) => times(end, -1))),
      ]),
    );
  const moves = [
    [0, 0],
    ...all.flatMap((slide) => [...slide, nearestOnEdge(slide, [0, 0])]),
    ...all.flatMap((slide, i) => all.slice(0, i).flatMap((other) => crossing(slide, other))),
  ];
  // On a grid, most moves come many times.
  const free = [...new Map(moves.map((move) => [String(move), move])).values()]
    .map((move) => ({ move, length: norm(move) }))
    .sort((a, b) => a.length - b.length)
    .find(({ move }) => isFree(move));
  return free?.length ?? Infinity;
}

/** With radii, each slide is pushed out to both sides, and each pair of corners gives a circle. */
function curvesOf(subject, solid) {
  const radius = isRoundArena(solid) ? solid.radius - subject.radius : solid.radius + subject.radius;
  const [own, others] = [subject.rings.flat(), solid.rings.flat()];
  const segments = [
    ...own.flatMap((p) => solid.rings.flatMap(edgesOf).map((edge) => edge.map((end) => minus(end, p)))),
    ...others.flatMap((q) => subject.rings.flatMap(edgesOf).map((edge) => edge.map((end) => minus(q, end)))),
  ].filter(([a, b]) => norm(minus(b, a)) > 0);
  const pushedOut = ([a, b], by) => moved([a, b], times([b[1] - a[1], a[0] - b[0]], by / norm(minus(b, a))));
  return [
    ...segments.flatMap((segment) => [radius, -radius].map((by) => ({ ends: pushedOut(segment, by) }))),
    ...own.flatMap((p) => others.map((q) => ({ center: minus(q, p), radius }))),
  ];
}

function footOn({ ends, center, radius }) {
  if (ends) return nearestOnEdge(ends, [0, 0]);
  return norm(center) === 0 ? [0, radius] : times(center, 1 - radius / norm(center));
}

/** Where two curves meet. A near miss of a circle gives the nearest point, so that tangents count. */
function crossingsOf(a, b) {
  if (b.ends) return a.ends ? crossing(a.ends, b.ends) : crossingsOf(b, a);
  const axis = a.ends ? minus(a.ends[1], a.ends[0]) : minus(a.center, b.center);
  const length = norm(axis);
  if (length === 0) return [];
  const along = times(a.ends ? axis : [-axis[1], axis[0]], 1 / length);
  const middle = a.ends
    ? plus(a.ends[0], times(along, dot(minus(b.center, a.ends[0]), along)))
    : plus(b.center, times(axis, (length ** 2 + b.radius ** 2 - a.radius ** 2) / (2 * length ** 2)));
  const halfSquared = b.radius ** 2 - norm(minus(middle, b.center)) ** 2;
  if (halfSquared < -1e-6) return [];
  return [1, -1].map((side) => plus(middle, times(along, side * Math.sqrt(Math.max(0, halfSquared)))));
}

/** Whether a subject is clear of a solid after a move. With no radius, only edges tell touching from overlapping. */
function freeTestOf(subject, solid) {
  const eroded = subject.radius + solid.radius > 0 ? null : erodedEdges(subject.rings, FLAT_SKIN);
  return (move) => {
    const rings = subject.rings.map((ring) => moved(ring, move));
    return eroded
      ? isClear(
          rings,
          eroded.map((edge) => moved(edge, move)),
          FLAT_SKIN,
          solid,
        )
      : clearance({ ...subject, rings }, solid) > -ROUND_SKIN;
  };
}

function roundWay(subjects, solids) {
  const pairs = subjects.flatMap((subject) => solids.map((solid) => [subject, solid]));
  const tests = pairs.map((pair) => freeTestOf(...pair));
  const isFree = (move) => tests.every((test) => test(move));
  if (isFree([0, 0])) return 0;
  const curves = pairs
    .flatMap((pair) => curvesOf(...pair))
    .map((curve) => ({ ...curve, foot: footOn(curve) }))
    .sort((a, b) => norm(a.foot) - norm(b.foot));
  let least = Math.min(
    ...curves
      .map(({ foot }) => foot)
      .filter(isFree)
      .map(norm),
  );
  for (const [i, curve] of curves.entries()) {
    if (norm(curve.foot) > least) break;
    for (const other of curves.slice(0, i))
      for (const move of crossingsOf(curve, other))
        if (norm(move) < least && isFree(move)) least = norm(move);
  }
  return least;
}

/** The length of the shortest move out of all the solids: 0 if clear, `Infinity` if there is none. */
export function shortestWay(subject, ...solids) {
  const [own, others] = [partsOf(subject).map(plainSubject), solids.flatMap(partsOf).map(plainShape)];
  // About the subject, so that shapes far from the origin lose no digits here.
  const home = times(own[0].rings[0][0].map(Math.round), -1);
  const atHome = (plain) => ({ ...plain, rings: plain.rings.map((ring) => moved(ring, home)) });
  return own.length === 1 && [...own, ...others].every(({ radius }) => radius === 0)
    ? flatWay(atHome(own[0]), others.map(atHome), FLAT_SKIN)
    : roundWay(own.map(atHome), others.map(atHome));
}

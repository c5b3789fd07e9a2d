// The shortest way out ends with a corner of one shape on an edge of the other. So it is the
// nearest point of one such slide, or where two slides cross: try them all, nearest first.
import {
  counterClockwise,
  cross,
  edgesOf,
  inset,
  isClear,
  minus,
  moved,
  nearestOnEdge,
  norm,
  plainSolid,
  plus,
  pointsOf,
  times,
} from './geometry.js';

const SKIN = 1e-8;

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

/** The length of the shortest move out of all the solids: 0 if clear, `Infinity` if there is none. */
export function shortestWay(subject, ...solids) {
  const ring = counterClockwise(pointsOf(subject));
  const core = inset(ring, SKIN);
  const plain = solids.map(plainSolid);
  const all = plain
    .flatMap(({ rings }) => rings)
    .flatMap((other) => [
      ...slides(ring, other),
      ...slides(other, ring).map((slide) => slide.map((end) => times(end, -1))),
    ]);
  const moves = [
    [0, 0],
    ...all.flatMap((slide) => [...slide, nearestOnEdge(slide, [0, 0])]),
    ...all.flatMap((slide, i) => all.slice(0, i).flatMap((other) => crossing(slide, other))),
  ];
  const free = moves
    .map((move) => ({ move, length: norm(move) }))
    .sort((a, b) => a.length - b.length)
    .find(({ move }) => plain.every((solid) => isClear(moved(core, move), solid)));
  return free?.length ?? Infinity;
}

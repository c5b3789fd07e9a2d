import type { PlanarGraph } from './graph.js';
import { NONE } from './lines.js';

/** The face that lies outside all lines. */
const OUTER_FACE = 0;

/** For each half-edge of a graph, the number of the face on its left. A face includes the outsides of the parts that lie in it. */
export function facesOf(graph: PlanarGraph): Int32Array {
  const faces = new Int32Array(graph.count).fill(NONE);
  let count = OUTER_FACE + 1;
  const markFrom = (start: number, face: number): void => {
    for (let edge = start; faces[edge] === NONE; edge = graph.nextAround(edge ^ 1)) faces[edge] = face;
  };
  const faceOf = (edge: number): number => {
    if (faces[edge] === NONE) markFrom(edge, count++);
    return faces[edge];
  };
  for (const { outside, beside } of graph.components)
    markFrom(outside, beside === NONE ? OUTER_FACE : faceOf(beside));
  for (let edge = 0; edge < graph.count; edge++) if (graph.origin[edge] !== NONE) faceOf(edge);
  return faces;
}

/** Sorts loops by the face on their left. */
export function groupByFace(loops: readonly number[][], faces: Int32Array): number[][][] {
  const groups = new Map<number, number[][]>();
  for (const loop of loops) {
    const group = groups.get(faces[loop[0]]);
    if (group) group.push(loop);
    else groups.set(faces[loop[0]], [loop]);
  }
  return [...groups.values()];
}

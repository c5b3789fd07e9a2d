// The planar graph of some cuts. Winding numbers play no part, so the weight of each line carries the number of its source.
import { boxOfRing } from '../../geometry/ring.js';
import { lengthOf } from '../../math/portable.js';
import type { PlanarGraph } from '../graph/graph.js';
import { NONE } from '../graph/lines.js';
import { tooManyMeetings, Workspace } from '../graph/workspace.js';

/** A line that a cutter follows, as x, y, x, y… One that is closed ends with its first point. */
export interface Cut {
  readonly points: number[];
  /** The caller's number for what drew it. */
  readonly source: number;
}

/** Builds the graph of some cuts for `read`. Vertices within `weld` of each other are one, so a line that is drawn twice is one cut. */
export function withCutGraph<Result>(
  cuts: readonly Cut[],
  weld: number,
  read: (graph: PlanarGraph, workspace: Workspace) => Result,
): Result {
  return Workspace.use((workspace) => {
    for (const { points, source } of cuts) workspace.lines.addLine(points, source, false);
    // Lines that truly meet are joined first. Otherwise the two ends at a joint of very short lines could be welded apart.
    if (workspace.node(Infinity) === Infinity) throw tooManyMeetings();
    workspace.lines.uncheck();
    return read(workspace.build(weld), workspace);
  });
}

/** The half-edges of a graph, without duplicates. Where two lines coincide, only the earlier line is listed. */
export function halfEdgesOf({ count, origin }: PlanarGraph): number[] {
  return Array.from({ length: count }, (_, edge) => edge).filter((edge) => origin[edge] !== NONE);
}

/** The half-edges that start where one does, clockwise from that one. */
export function edgesAround(graph: PlanarGraph, edge: number): number[] {
  const edges = [edge];
  for (let next = graph.nextAround(edge); next !== edge; next = graph.nextAround(next)) edges.push(next);
  return edges;
}

/** All the half-edges that are connected to one. */
export function edgesConnectedTo(graph: PlanarGraph, first: number): number[] {
  const edges = new Set([first]);
  for (const edge of edges) edges.add(edge ^ 1).add(graph.nextAround(edge));
  return [...edges];
}

/** Some cuts in sets that are connected. They are cut up where they meet. */
export function connectedSets(cuts: readonly Cut[], weld: number): Cut[][] {
  return withCutGraph(cuts, weld, (graph) =>
    graph.components.map(({ outside }) =>
      edgesConnectedTo(graph, outside)
        .filter((edge) => (edge & 1) === 0)
        .sort((a, b) => a - b)
        .map((edge) => ({ points: pointsAlong(graph, [edge]), source: sourceOf(graph, edge) })),
    ),
  );
}

export function sourceOf({ lines, vertex }: PlanarGraph, edge: number): number {
  return lines.weight[vertex[edge & ~1]];
}

/** The points of some half-edges in a row. */
export function pointsAlong({ lines: { x, y }, vertex }: PlanarGraph, edges: readonly number[]): number[] {
  const points = [x[vertex[edges[0]]], y[vertex[edges[0]]]];
  for (const edge of edges) {
    const step = edge & 1 ? -1 : 1;
    for (let i = vertex[edge]; i !== vertex[edge ^ 1]; i += step) points.push(x[i + step], y[i + step]);
  }
  return points;
}

export function lengthAlong(points: readonly number[]): number {
  let length = 0;
  for (let i = 2; i < points.length; i += 2)
    length += lengthOf(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
  return length;
}

/** The longer side of the box around some points. */
export function sizeOf(points: number[]): number {
  const { minX, minY, maxX, maxY } = boxOfRing(points);
  return Math.max(maxX - minX, maxY - minY);
}

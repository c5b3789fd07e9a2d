// The pieces that closed cuts free from a sheet. What nests is each connected set of cuts, and not each face: all faces of an
// outermost set are pieces, those of a set within a piece are holes, and those of a set within a hole are pieces again.
import { Figure } from '../../geometry/figure.js';
import type { Placed } from '../../geometry/placed.js';
import { isClockwise } from '../../geometry/ring.js';
import { facesOf, groupByFace } from '../graph/faces.js';
import type { PlanarGraph } from '../graph/graph.js';
import { solidOf } from '../overlay.js';
import type { CutLimits } from './close.js';
import {
  type Cut,
  edgesConnectedTo,
  halfEdgesOf,
  lengthAlong,
  pointsAlong,
  sizeOf,
  sourceOf,
  withCutGraph,
} from './cut-graph.js';

export interface Piece {
  readonly solid: Placed;
  /** The length of its outer edge that each source drew. */
  readonly outline: Map<number, number>;
}

export interface Pieces {
  readonly pieces: Piece[];
  /** Pairs of sources whose cuts cross. */
  readonly crossings: [number, number][];
}

export function piecesOf(closed: readonly Cut[], { weld, gap }: CutLimits): Pieces {
  return withCutGraph(closed, weld, (graph, workspace) => {
    const faces = facesOf(graph);
    const { depths, setSizes } = nest(graph, faces);
    const isReal = (loop: number[]): boolean => {
      const points = pointsAlong(graph, loop);
      // Box generators draw a tiny loop at each corner for the beam. And two copies of a curve may leave a sliver between them.
      const isTiny = sizeOf(points) < gap && setSizes[loop[0]] >= gap;
      const meanWidth = (2 * Figure.of(points.slice(2), false).measures.area) / lengthAlong(points);
      return !isTiny && meanWidth > weld / 2;
    };
    const loops = workspace.tracer.loopsOf((edge) => depths[faces[edge]] % 2 === 1).filter(isReal);
    const pieces = groupByFace(loops, faces).flatMap((own) => {
      const outer = own.find((loop) => !isClockwise(pointsAlong(graph, loop).slice(2)));
      if (!outer) return [];
      const outline = new Map<number, number>();
      for (const edge of outer) {
        const source = sourceOf(graph, edge);
        outline.set(source, (outline.get(source) ?? 0) + lengthAlong(pointsAlong(graph, [edge])));
      }
      const rings = workspace.tracer.ringsOf([outer, ...own.filter((loop) => loop !== outer)]);
      return { solid: solidOf(rings, workspace, false), outline };
    });
    return { pieces, crossings: crossingsIn(graph) };
  });
}

/** For each face, within how many sets of cuts it lies. For each half-edge, the size of its set. */
function nest(graph: PlanarGraph, faces: Int32Array): { depths: Int32Array; setSizes: Float64Array } {
  const depths = new Int32Array(graph.count + 1);
  const setSizes = new Float64Array(graph.count);
  // The sets come from left to right, so the face around each has its depth by then.
  for (const { outside } of graph.components) {
    const edges = edgesConnectedTo(graph, outside);
    const size = sizeOf(edges.flatMap((edge) => (edge & 1 ? [] : pointsAlong(graph, [edge]))));
    for (const edge of edges) {
      if (faces[edge] !== faces[outside]) depths[faces[edge]] = depths[faces[outside]] + 1;
      setSizes[edge] = size;
    }
  }
  return { depths, setSizes };
}

function crossingsIn(graph: PlanarGraph): [number, number][] {
  return halfEdgesOf(graph).flatMap((edge): [number, number][] => {
    const sourceAfter = (turns: number): number => {
      let other = edge;
      for (let i = 0; i < turns; i++) other = graph.nextAround(other);
      return sourceOf(graph, other);
    };
    const [a, b] = [sourceAfter(0), sourceAfter(1)];
    // At a node with only two cuts, the same two come round again.
    const isCrossing =
      a < b &&
      sourceAfter(2) === a &&
      sourceAfter(3) === b &&
      graph.nextAround(graph.nextAround(edge)) !== edge;
    return isCrossing ? [[a, b]] : [];
  });
}

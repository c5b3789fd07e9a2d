// Tells the cuts that close round something from those that free nothing.
import { boxOf } from '../../geometry/box-of.js';
import { pointAt } from '../../geometry/placed.js';
import { Vec2 } from '../../math/vec2.js';
import { distanceTo } from '../../spatial/box-distance.js';
import { Bvh } from '../../spatial/bvh.js';
import { traverse } from '../../spatial/traverse.js';
import { facesOf } from '../graph/faces.js';
import { NONE } from '../graph/lines.js';
import { type Cut, edgesAround, halfEdgesOf, pointsAlong, sourceOf, withCutGraph } from './cut-graph.js';

/** Loose ends are compared with at most this many others, which bounds the time where very many are close. */
const MAX_NEIGHBOURS = 32;

/** A loose end faces another if the cosine between its line and the way to that end is at least this. */
const FACING_COSINE = 0.5;

export interface CutLimits {
  /** Points that are nearer than this are one point. */
  readonly weld: number;
  /** The widest break that is closed between two loose ends. */
  readonly gap: number;
}

export interface SortedCuts {
  /** The cuts that have different faces on their two sides. */
  readonly closed: Cut[];
  /** The others, joined into runs. */
  readonly open: Cut[];
  readonly looseEnds: LooseEnd[];
}

interface LooseEnd {
  readonly point: Vec2;
  /** The unit direction in which its line would go on. */
  readonly direction: Vec2;
  readonly source: number;
}

/** Closes the breaks in some cuts, and sorts them. Open cuts are joined where they `mayJoin`. */
export function closeCuts(
  cuts: readonly Cut[],
  { weld, gap }: CutLimits,
  mayJoin: (a: number, b: number) => boolean,
): SortedCuts {
  const sorted = sortCuts(cuts, weld, mayJoin);
  const bridges = bridgesBetween(sorted.looseEnds, gap, () => true);
  return bridges.length > 0 ? sortCuts([...cuts, ...bridges], weld, mayJoin) : sorted;
}

/**
 * The sources of the open cuts that nearly close round something. Either their loose ends face each other within
 * `reach`, as at a tab, or they stop less than a gap short of another cut.
 */
export function nearlyClosed(
  { closed, open, looseEnds }: SortedCuts,
  { weld, gap }: CutLimits,
  reach: number,
): Set<number> {
  if (open.length === 0) return new Set();
  const faces = (end: LooseEnd, other: LooseEnd): boolean =>
    end.direction.dot(other.point.subtract(end.point).normalize()) >= FACING_COSINE;
  const extensions = looseEnds.map(({ point: { x, y }, direction }) => ({
    points: [x, y, x + gap * direction.x, y + gap * direction.y],
  }));
  const others = [...closed, ...bridgesBetween(looseEnds, reach, faces), ...extensions];
  const all = [...open, ...others.map(({ points }) => ({ points, source: NONE }))];
  return new Set(
    sortCuts(all, weld, () => false).closed.flatMap(({ source }) => (source === NONE ? [] : source)),
  );
}

function sortCuts(
  cuts: readonly Cut[],
  weld: number,
  mayJoin: (a: number, b: number) => boolean,
): SortedCuts {
  return withCutGraph(cuts, weld, (graph) => {
    const faces = facesOf(graph);
    const isOpen = (edge: number): boolean => faces[edge] === faces[edge ^ 1];
    const edges = halfEdgesOf(graph);
    const forward = edges.filter((edge) => (edge & 1) === 0);
    const cutOf = (run: number[], first = run[0]): Cut => ({
      points: pointsAlong(graph, run),
      source: sourceOf(graph, first),
    });

    const taken = new Set<number>();
    /** At a junction, a run goes on along the line that it is on. Where just two lines meet, it may join the other. */
    const runFrom = (start: number): number[] => {
      const run: number[] = [];
      for (let edge: number | undefined = start; edge !== undefined;) {
        run.push(edge);
        taken.add(edge >> 1);
        const source = sourceOf(graph, edge);
        const others: number[] = edgesAround(graph, edge ^ 1).slice(1);
        const mayFollow = (next: number): boolean =>
          others.length > 1 ? next === source : mayJoin(source, next);
        const choices = others.filter((other) => isOpen(other) && mayFollow(sourceOf(graph, other)));
        edge = choices.length === 1 && !taken.has(choices[0] >> 1) ? choices[0] : undefined;
      }
      return run;
    };
    const runThrough = (edge: number): Cut =>
      cutOf(
        [
          ...runFrom(edge ^ 1)
            .map((back) => back ^ 1)
            .reverse(),
          ...runFrom(edge).slice(1),
        ],
        edge,
      );

    return {
      closed: forward.filter((edge) => !isOpen(edge)).map((edge) => cutOf([edge])),
      open: forward.flatMap((edge) => (isOpen(edge) && !taken.has(edge >> 1) ? runThrough(edge) : [])),
      looseEnds: edges
        .filter((edge) => graph.nextAround(edge) === edge)
        .map((edge) => {
          const [x, y, nextX, nextY] = pointsAlong(graph, [edge]);
          return {
            point: new Vec2(x, y),
            direction: new Vec2(x - nextX, y - nextY).normalize(),
            source: sourceOf(graph, edge),
          };
        }),
    };
  });
}

/** A cut from each loose end to the nearest other one within `reach` that it may be bridged to. */
function bridgesBetween(
  ends: readonly LooseEnd[],
  reach: number,
  mayBridge: (end: LooseEnd, other: LooseEnd) => boolean,
): Cut[] {
  if (ends.length === 0) return [];
  const tree = Bvh.over(ends, ({ point }) => boxOf(pointAt(point.x, point.y)));
  return ends.flatMap((end) => {
    const { x, y } = end.point;
    let [nearest, count] = [null as Vec2 | null, 0];
    const pruner = { limit: reach, lowerBound: distanceTo };
    traverse(tree, boxOf(pointAt(x, y)), pruner, (index) => {
      const other = ends[index];
      if (other !== end && mayBridge(end, other))
        [nearest, pruner.limit] = [other.point, other.point.distanceTo(end.point)];
      if (++count > MAX_NEIGHBOURS) pruner.limit = -Infinity;
    });
    return nearest ? { points: [x, y, nearest.x, nearest.y], source: end.source } : [];
  });
}

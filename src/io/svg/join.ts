// Joins the stretches of a drawing whose ends meet. CAD programs save an outline as its separate lines and arcs, in any order,
// and parts may share a line. So the stretches are taken as the edges of a graph, whose faces are what a cutter would free.
import { angleOf } from '../../math/portable.js';
import type { Vec2 } from '../../math/vec2.js';
import { junctionsOf, keyOf } from './junctions.js';
import type { Subpath } from './path.js';

/** Stretches in a row. `first` is the index of the earliest of them. */
export interface Chain extends Subpath {
  readonly first: number;
}

/** A stretch in one of its two directions. */
interface HalfEdge {
  readonly index: number;
  readonly points: Vec2[];
  readonly from: object;
  twin: HalfEdge;
}

/**
 * The chains, in the order of the file, and the indices of the stretches that only repeat another. Each stretch has
 * two points at least. Loops of one colour are found first, so that a line to score does not divide a part.
 */
export function chainsOf(
  stretches: readonly Subpath[],
  colourOf: (index: number) => string,
): { chains: Chain[]; repeats: number[] } {
  const { ends, gap } = junctionsOf(stretches.map(({ points }) => points));
  const chains: Chain[] = [];
  const repeats: number[] = [];
  const byColour = new Map<string, HalfEdge[]>();
  const seen = new Set<string>();
  const ids = new Map([...new Set(ends.flat())].map((junction, id) => [junction, id]));
  stretches.forEach(({ points, isClosed }, index) => {
    const [from, to] = ends[index];
    const middle = points[(points.length - 1) >> 1].lerp(points[points.length >> 1], 0.5);
    const key = [
      colourOf(index),
      ...[ids.get(from), ids.get(to)].sort(),
      points.length > 2 && keyOf(middle, gap),
    ].join();
    if (isClosed || from === to)
      chains.push({ first: index, points: isClosed ? points : points.slice(0, -1), isClosed: true });
    else if (seen.size === seen.add(key).size) repeats.push(index);
    else {
      const edge = { index, points, from } as HalfEdge;
      edge.twin = { index, points: points.slice().reverse(), from: to, twin: edge };
      const edges = byColour.get(colourOf(index)) ?? [];
      edges.push(edge, edge.twin);
      byColour.set(colourOf(index), edges);
    }
  });

  const inLoops = new Set<number>();
  const isLeft = ({ index }: HalfEdge): boolean => !inLoops.has(index);
  const addLoops = (edges: HalfEdge[]): void => {
    for (const loop of loopsAmong(edges)) {
      chains.push(chainOf(loop, true));
      for (const { index } of loop) inLoops.add(index);
    }
  };
  for (const edges of byColour.values()) addLoops(edges);
  addLoops([...byColour.values()].flat().filter(isLeft));
  for (const edges of byColour.values())
    for (const run of runsAmong(edges.filter(isLeft))) chains.push(chainOf(run, false));
  return { chains: chains.sort((a, b) => a.first - b.first), repeats };
}

function chainOf(edges: HalfEdge[], isClosed: boolean): Chain {
  const points = edges.flatMap((edge, i) => (isClosed || i > 0 ? edge.points.slice(1) : edge.points));
  return { first: edges.reduce((least, { index }) => Math.min(least, index), Infinity), points, isClosed };
}

function exitsOf(edges: HalfEdge[]): Map<object, HalfEdge[]> {
  const exits = new Map<object, HalfEdge[]>(edges.map(({ from }) => [from, []]));
  for (const edge of edges) exits.get(edge.from)?.push(edge);
  return exits;
}

/** The closed walks that take the sharpest left turn at each junction. */
function walksAmong(edges: HalfEdge[]): HalfEdge[][] {
  const headingOf = ({ points }: HalfEdge): number => {
    const { x, y } = (points.find((point) => !point.equals(points[0])) ?? points[1]).subtract(points[0]);
    return angleOf(x, y);
  };
  const next = new Map<HalfEdge, HalfEdge>();
  for (const exits of exitsOf(edges).values()) {
    exits.sort((a, b) => headingOf(a) - headingOf(b));
    exits.forEach((exit, i) => next.set(exit.twin, exits[(i || exits.length) - 1]));
  }
  return edges.flatMap((start) => {
    const walk: HalfEdge[] = [];
    for (let edge = start, after; (after = next.get(edge)); edge = after) {
      next.delete(edge);
      walk.push(edge);
    }
    return walk.length > 0 ? [walk] : [];
  });
}

/** The walks round the faces that the edges enclose. */
function loopsAmong(edges: HalfEdge[]): HalfEdge[][] {
  // A line that is walked there and back parts nothing.
  const partitions = walksAmong(edges).flatMap((walk) => {
    const own = new Set(walk);
    return walk.filter(({ twin }) => !own.has(twin));
  });
  // The walk round the outside of each connected drawing runs the other way.
  return walksAmong(partitions).filter((walk) => {
    const { points } = chainOf(walk, true);
    const twiceArea = points.reduce(
      (sum, point, i) =>
        sum + (points.at(i - 1) as Vec2).subtract(points[0]).cross(point.subtract(points[0])),
      0,
    );
    return twiceArea > 0;
  });
}

/** The runs between the junctions where a line ends or branches. Each goes the way of its earliest stretch. */
function runsAmong(edges: HalfEdge[]): HalfEdge[][] {
  const exits = exitsOf(edges);
  const taken = new Set<number>();
  const onFrom = (start: HalfEdge): HalfEdge[] => {
    const run: HalfEdge[] = [];
    for (let edge: HalfEdge | undefined = start; edge;) {
      run.push(edge);
      taken.add(edge.index);
      const choices: HalfEdge[] = exits.get(edge.twin.from) ?? [];
      edge = choices.length === 2 ? choices.find(({ index }) => !taken.has(index)) : undefined;
    }
    return run;
  };
  return edges.flatMap((edge) =>
    taken.has(edge.index)
      ? []
      : [
          onFrom(edge.twin)
            .reverse()
            .map(({ twin }) => twin)
            .concat(onFrom(edge).slice(1)),
        ],
  );
}

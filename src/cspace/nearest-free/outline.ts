// The outline of an inflated shape. It is made of the core's edges, pushed out by the radius, and of arcs round its
// corners, wherever no other part of the shape covers those. Points and spans are in the figure's own coordinates.
import type { PieceSet } from '../../geometry/piece-set.js';
import { normalOf, type Placed, placed, pointAt } from '../../geometry/placed.js';
import { boxOfRing } from '../../geometry/ring.js';
import type { Box } from '../../math/bounds.js';
import { lengthOf } from '../../math/portable.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Bvh } from '../../spatial/bvh.js';
import { closestBoundary } from '../closest-points.js';
import { only } from '../colliders.js';
import { Arc, Line, type Span } from '../curves.js';
import { addArcs } from '../obstacle/grown-polygon.js';

/** The outline is worked out for this many neighbouring edges at a time. */
const RUN_LENGTH = 32;

/** The ends of a span are trimmed until they are less deep in the shape than this share of the radius. */
const SHALLOW = 1 / 64;

/** What a run of edges may add to the outline. Parts of these spans may still be covered. */
export interface OutlineRun {
  readonly spans: readonly Span[];
  /** It holds all the spans. */
  readonly box: Box;
}

/** The last outline of each side of a core. It is found by the core's edges, which all its inflated copies share. */
const outlines = new WeakMap<PieceSet, Partial<Record<'inside' | 'outside', Outline>>>();

/** Each run is worked out when a search first needs it, and is then kept. */
export class Outline {
  /** The shape, at the origin. */
  readonly solid: Placed;
  /** The boxes of the runs' edges, with no radius. */
  readonly tree: Bvh;
  private readonly runs: (OutlineRun | undefined)[] = [];

  private constructor(solid: Placed) {
    const { pieces } = solid.figure.edgePieces;
    const boxOfRun = (_: unknown, run: number): Box =>
      boxOfRing(pieces.slice(run * RUN_LENGTH, (run + 1) * RUN_LENGTH).flatMap((edge) => edge.toRing()));
    this.solid = solid;
    this.tree = Bvh.of(Array.from({ length: Math.ceil(pieces.length / RUN_LENGTH) }, boxOfRun));
  }

  static of({ figure, isInverted }: Placed): Outline {
    const sides = outlines.get(figure.edgePieces) ?? {};
    outlines.set(figure.edgePieces, sides);
    const side = isInverted ? 'outside' : 'inside';
    const known = sides[side];
    return known?.solid.figure.radius === figure.radius
      ? known
      : (sides[side] = new Outline(placed(figure, 0, 0, isInverted)));
  }

  runAt(run: number): OutlineRun {
    return (this.runs[run] ??= this.runFrom(run * RUN_LENGTH));
  }

  private runFrom(first: number): OutlineRun {
    const spans: Span[] = [];
    for (let index = first; index < Math.min(first + RUN_LENGTH, this.solid.figure.edgeCount); index++)
      for (const span of this.spansAlong(index)) spans.push(...this.trimmed(span));
    return { spans, box: boxOfRing(spans.flatMap(cornersAround)) };
  }

  /** An edge pushed out by the radius, and the arc round its end if that corner juts out. */
  private spansAlong(index: number): Span[] {
    const { solid } = this;
    const { figure } = solid;
    const next = figure.nextEdge(index);
    const [start, end, { x: nx, y: ny }] = [
      figure.vertexAt(index),
      figure.vertexAt(next),
      figure.normalAt(index),
    ];
    const normal = normalOf(solid, index);
    const curve = new Line(start.x + figure.radius * normal.x, start.y + figure.radius * normal.y, -ny, nx);
    const spans: Span[] = [{ curve, from: 0, to: figure.lengthOfEdge(index) }];
    // With the other side solid, the edges are passed in the opposite order.
    const [before, after] = solid.isInverted
      ? [normalOf(solid, next), normal]
      : [normal, normalOf(solid, next)];
    if (figure.radius > 0 && before.cross(after) > 0)
      addArcs(spans, end.x, end.y, figure.radius, before, after);
    return spans;
  }

  /** A span without the ends that lie deep in the shape, or nothing if all of it does. */
  private trimmed({ curve, from, to }: Span): Span[] {
    // The parameter of an arc turns it by at most twice as many radians.
    const speed = curve instanceof Arc ? 2 * curve.radius : 1;
    /** The span is covered for at least this far on either side of a parameter. */
    const coverAt = (parameter: number): number => {
      const { x, y } = curve.pointAt(parameter);
      const depth = -(closestBoundary(pointAt(x, y), only(this.solid))?.distance ?? 0) - QUANTUM;
      return depth > SHALLOW * this.solid.figure.radius ? depth / speed : 0;
    };
    if (coverAt((from + to) / 2) > (to - from) / 2) return [];
    for (let step = coverAt(from); step > 0 && from < to; step = coverAt(from)) from += step;
    for (let step = coverAt(to); step > 0 && from < to; step = coverAt(to)) to -= step;
    return from < to ? [{ curve, from, to }] : [];
  }
}

/** The corners of a box that holds a span. An arc of up to a quarter turn strays from its chord by less than a quarter of that. */
function cornersAround({ curve, from, to }: Span): number[] {
  const [start, end] = [curve.pointAt(from), curve.pointAt(to)];
  const bulge = curve instanceof Arc ? lengthOf(end.x - start.x, end.y - start.y) / 4 : 0;
  return [start, end].flatMap(({ x, y }) => [x - bulge, y - bulge, x + bulge, y + bulge]);
}

import { readTolerance } from '../../boolean/flatten.js';
import { type FillRule, readFillRule, repair } from '../../boolean/repair.js';
import { pairsOf, readPoints, type Ring, tooManyVertices } from '../../geometry/ring.js';
import { optionsOf, wrongType } from '../../math/input.js';
import { MAX_VERTICES } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { Region } from '../../shape/region.js';
import { atPlace, exactly, located, usableRing } from '../reading.js';
import { arcChords, bezierChords, type Chords, chordTo, type Tolerance } from './curves.js';
import { commandsOf, type PathCommand } from './path-data.js';

/** Options of {@link fromSVGPath}. */
export interface SVGPathOptions {
  /** How far an edge may lie from the curve that it stands for. By default 0.1% of that curve's size. */
  readonly tolerance?: number;
  /** Which parts are solid: `'nonzero'` by default, as in SVG. */
  readonly fillRule?: FillRule;
}

/** A stretch of a path, with its curves flattened. If it is closed, its last point leads back to its first. */
export interface Subpath {
  readonly points: Vec2[];
  readonly isClosed: boolean;
}

/** One command of a path. */
export interface Step extends Chords {
  readonly kind: PathCommand['kind'];
}

function chordsOf({ kind, values }: PathCommand, from: Vec2, to: Vec2, tolerance: Tolerance): Chords {
  if (kind === 'C' || kind === 'Q')
    return bezierChords([from, ...pairsOf(values).map((pair) => Vec2.from(pair))], tolerance);
  if (kind !== 'A') return chordTo(to);
  const [rx, ry, degrees, large, sweep] = values;
  return arcChords(from, to, { rx, ry, degrees, isLarge: large !== 0, isPositive: sweep !== 0 }, tolerance);
}

/** Adds the steps of path data to a list. If it throws, those before the fault are there. */
export function readSteps(d: string, tolerance: Tolerance, steps: Step[]): void {
  let [start, from, count] = [Vec2.ZERO, Vec2.ZERO, 0];
  for (const command of commandsOf(d.trim() === 'none' ? '' : d)) {
    const { kind, values } = command;
    const to = kind === 'Z' ? start : new Vec2(values[values.length - 2], values[values.length - 1]);
    const chords = chordsOf(command, from, to, tolerance);
    if ((count += chords.count) > 2 * MAX_VERTICES) throw tooManyVertices('The path');
    steps.push({ kind, count: chords.count, points: chords.points });
    [start, from] = [kind === 'M' ? to : start, to];
  }
}

export function subpathsOf(steps: Step[]): Subpath[] {
  const subpaths: { points: Vec2[]; isClosed: boolean }[] = [];
  for (const step of steps) {
    const previous = subpaths[subpaths.length - 1];
    if (step.kind === 'M') subpaths.push({ points: [], isClosed: false });
    else if (previous.isClosed) subpaths.push({ points: [previous.points[0]], isClosed: false });
    const subpath = subpaths[subpaths.length - 1];
    if (step.kind === 'Z') subpath.isClosed = true;
    else for (const point of step.points()) subpath.points.push(point);
  }
  return subpaths;
}

/** The area that a rule fills within some rings. */
export function filledRegion(given: Ring[], fillRule: FillRule): Region {
  const rings = given.map((ring) => usableRing(ring.slice())).filter((ring) => ring !== null);
  // Both rules fill valid loops alike, and those keep their coordinates to the bit.
  const loops = exactly(rings);
  return typeof loops === 'string' ? repair(rings, { fillRule }) : new Region(loops.figure, 0, 0, false);
}

/**
 * The area that SVG would fill for some path data, in the path's own coordinates (y down). As in
 * SVG, an open subpath is closed with a straight edge.
 *
 * @throws A `GeometryError` with the code `bad-format`, which names the position, if it is not path data.
 * @example
 * ```ts
 * fromSVGPath('M0 0h10v10H0z m2 2h6v6H2z', { fillRule: 'evenodd' }).area; // => 64
 * ```
 */
export function fromSVGPath(d: string, options?: SVGPathOptions): Region {
  if (typeof d !== 'string') throw wrongType('d', 'path data as text', d);
  const given = optionsOf(options, ['fillRule', 'tolerance']);
  const [tolerance, rule] = [readTolerance(given.tolerance), readFillRule(given.fillRule)];
  const steps: Step[] = [];
  try {
    readSteps(d, (usual) => tolerance ?? usual, steps);
  } catch (error) {
    if (error instanceof TypeError) error.message += ' Give the d attribute of a <path>.';
    throw located(error, `SVG path, command ${steps.length + 1}`);
  }
  const rings = subpathsOf(steps).map(({ points }, i) =>
    atPlace(`SVG path, subpath ${i + 1}`, () => readPoints(points, 'points')),
  );
  return filledRegion(rings, rule);
}

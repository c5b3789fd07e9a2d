// Makes the items and the open lines of the elements that a drawing draws.
import { clip } from '../../boolean/clip.js';
import { intersection, union } from '../../boolean/sets.js';
import { readPoints, type Ring } from '../../geometry/ring.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import { Region } from '../../shape/region.js';
import { greatestStretchOf, mapPoint } from '../matrix.js';
import { boundedSolid, usableRing } from '../reading.js';
import type { SVGContents, SVGItem, SVGLabels, SVGLine, SVGOptions } from './contents.js';
import type { SVGDocument } from './document.js';
import { type Chain, chainsOf } from './join.js';
import { rolesOf } from './nest.js';
import { paintedRegion } from './paint.js';
import { filledRegion, readSteps, type Step, type Subpath, subpathsOf } from './path.js';
import { isKeyword, opacityOfPaint } from './style.js';
import type { Drawn } from './walk.js';

/** A subpath that is stroked and not filled, in the root's units. */
interface Stretch extends Subpath {
  readonly drawn: Drawn;
}

export class ShapeMaker {
  private readonly document: SVGDocument;
  private readonly options: SVGOptions;
  private readonly items = new Map<Drawn, SVGItem[]>();
  private readonly stretches: Stretch[] = [];

  constructor(document: SVGDocument, options: SVGOptions) {
    this.document = document;
    this.options = options;
  }

  make(all: Drawn[]): Pick<SVGContents, 'items' | 'paths'> {
    const { document } = this;
    if (this.options.strokes === 'paint') {
      const unfilled = all.filter(
        ({ name, scope }) => name === 'line' || isKeyword(scope.style.fill, 'none'),
      );
      document.budget.spend(unfilled.length, 'filled elements', { place: 'SVG' });
    }
    // The data is read twice, so that a drawing with too many points is refused before it fills the heap.
    for (const drawn of all) {
      const count = this.stepsOf(drawn).reduce((sum, step) => sum + step.count, 0);
      document.budget.spend(count, 'vertices', document.whereIs(drawn.element));
    }
    for (const drawn of all)
      document.tolerating(drawn.element, () => {
        this.read(drawn);
      });
    const lines =
      this.options.strokes === 'outline'
        ? this.readParts()
        : this.stretches.filter(({ isClosed }) => !isClosed);
    return { items: all.flatMap((drawn) => this.items.get(drawn) ?? []), paths: lines.flatMap(linesOf) };
  }

  /** As in a renderer, faulty data is drawn up to its fault. */
  private stepsOf({ element, name, d, scope }: Drawn): Step[] {
    const { tolerance } = this.options;
    const steps: Step[] = [];
    const read = (): void => {
      readSteps(d, tolerance && tolerance / greatestStretchOf(scope.matrix), steps);
    };
    this.document.tolerating(
      element,
      read,
      `Its ${name.startsWith('poly') ? 'points were' : 'd was'} read up to there.`,
    );
    return steps;
  }

  private read(drawn: Drawn): void {
    const { name, scope } = drawn;
    const { style } = scope;
    const { strokes } = this.options;
    const own = subpathsOf(this.stepsOf(drawn)).map((subpath) =>
      name === 'polygon' ? { ...subpath, isClosed: true } : subpath,
    );
    const subpaths = own.map(({ points, isClosed }) => ({
      points: points.map((point) => mapPoint(point, scope.matrix)),
      isClosed,
      drawn,
    }));
    const rings = subpaths.map(({ points }) => ringOf(points));

    const isStroked = !isKeyword(style.stroke, 'none');
    // To a cutter, an outline with a transparent fill is an outline.
    const isSeeThrough = strokes === 'outline' && isStroked && opacityOfPaint(style, 'fill') === 0;
    const isFilled = !isKeyword(style.fill, 'none') && !isSeeThrough;
    const fill = isFilled
      ? filledRegion(rings, isKeyword(style['fill-rule'], 'evenodd') ? 'evenodd' : 'nonzero')
      : Region.EMPTY;
    const hasFill = !fill.figure.isEmpty;

    if (isStroked) {
      subpaths.forEach((subpath, i) => {
        const goesSomewhere = subpath.points.some((point) => point.distanceTo(subpath.points[0]) > 0);
        if (goesSomewhere && !(hasFill && usableRing(rings[i]))) this.stretches.push(subpath);
      });
      if (!strokes)
        this.warn(
          drawn,
          "Its stroke was left out. To keep it, give the option strokes: 'outline' or 'paint'.",
        );
    }
    if (isStroked && strokes === 'paint') {
      if (!isKeyword(style['stroke-dasharray'], 'none', '0'))
        this.warn(drawn, 'Its stroke-dasharray is not applied.');
      if (!isKeyword(drawn.vectorEffect, '', 'none')) this.warn(drawn, 'Its vector-effect is not applied.');
      const paintOf = (): Region => paintedRegion(own, scope, this.options.tolerance);
      const paint =
        this.document.tolerating(drawn.element, paintOf, 'Its stroke was left out.') ?? Region.EMPTY;
      this.document.budget.spend(paint.figure.edgeCount, 'vertices', this.document.whereIs(drawn.element));
      const paints: Paint[] = hasFill ? ['fill', 'stroke'] : ['stroke'];
      this.add(drawn, hasFill && !paint.figure.isEmpty ? union(fill, paint) : hasFill ? fill : paint, paints);
    } else if (hasFill || !isStroked || subpaths.length === 0) {
      this.add(drawn, fill, ['fill']);
    }
  }

  /** Adds the parts that the stretches close round, and gives the lines that stay open. */
  private readParts(): Stretch[] {
    const stretchOf = (chain: Chain): Stretch => ({ ...chain, drawn: this.stretches[chain.first].drawn });
    const open: Stretch[] = [];
    const closed: { drawn: Drawn; outline: Solid }[] = [];
    const { chains, repeats } = chainsOf(this.stretches, (i) => this.stretches[i].drawn.scope.style.stroke);
    for (const i of repeats)
      this.warn(this.stretches[i].drawn, 'It repeats another line, which was read just once.');
    for (const { points, isClosed, drawn } of chains.map(stretchOf)) {
      const outline =
        isClosed && this.document.tolerating(drawn.element, () => filledRegion([ringOf(points)], 'nonzero'));
      if (outline && !outline.figure.isEmpty) closed.push({ drawn, outline: boundedSolid(outline) });
      else open.push({ points: isClosed ? [...points, points[0]] : points, isClosed, drawn });
    }
    rolesOf(closed.map(({ outline }) => outline)).forEach((role, i) => {
      if (role === 'repeat') this.warn(closed[i].drawn, 'It repeats another outline, and was left out.');
      else if (role !== 'hole') this.add(closed[i].drawn, role, ['stroke']);
    });
    return open;
  }

  private add(drawn: Drawn, whole: Solid, paints: Paint[]): void {
    const cuts = !whole.figure.isEmpty ? drawn.scope.clips.filter((frame) => !whole.isInside(frame)) : [];
    const shape = cuts.length > 0 ? intersection([whole, ...cuts]) : whole;
    if (shape.figure.isEmpty) {
      this.warn(
        drawn,
        `It ${cuts.length > 0 ? 'lies outside its viewport' : 'encloses no area'}, and was left out.`,
      );
      return;
    }
    const labels = labelsOf(drawn, paints);
    if (labels.opacity === 0)
      this.warn(drawn, 'It is fully transparent, and was kept, with an opacity of 0.');
    const items = this.items.get(drawn) ?? [];
    items.push({ shape: boundedSolid(shape), ...labels });
    this.items.set(drawn, items);
  }

  private warn({ element }: Drawn, text: string): void {
    this.document.warn(element, text);
  }
}

type Paint = 'fill' | 'stroke';

function ringOf(points: Vec2[]): Ring {
  return readPoints(points, 'Its outline');
}

/** The opacity is that of the strongest of some paints. */
function labelsOf({ element, use, scope }: Drawn, paints: Paint[]): SVGLabels {
  const { style, groups } = scope;
  const labelOf = (name: string): string => use?.attributes[name] || (element.attributes[name] ?? '');
  const opacity = scope.opacity * Math.max(...paints.map((paint) => opacityOfPaint(style, paint)));
  return {
    id: labelOf('id'),
    className: labelOf('class'),
    groups,
    fill: style.fill,
    stroke: style.stroke,
    opacity,
  };
}

function linesOf({ points, drawn }: Stretch): SVGLine[] {
  const seen = drawn.scope.clips.reduce(
    (lines, frame) => lines.flatMap((line) => clip(line, frame)),
    [points],
  );
  return seen.map((line) => ({ points: line, ...labelsOf(drawn, ['stroke']) }));
}

// Makes the items and the open lines of the elements that a drawing draws.
import { clip } from '../../boolean/clip.js';
import { intersection, union } from '../../boolean/sets.js';
import { readPoints } from '../../geometry/ring.js';
import type { Bounds } from '../../math/bounds.js';
import type { Solid } from '../../shape/any-shape.js';
import { Region } from '../../shape/region.js';
import { greatestStretchOf, mapPoint } from '../matrix.js';
import { atPlace, boundedSolid, usableRing } from '../reading.js';
import type { SVGContents, SVGItem, SVGLabels, SVGLine, SVGOptions } from './contents.js';
import { cutPieces, type Stroke } from './cut-file.js';
import type { SVGDocument } from './document.js';
import { paintedRegion } from './paint.js';
import { filledRegion, readSteps, type Step, subpathsOf } from './path.js';
import { isKeyword } from './style.js';
import { CSS_PIXEL } from './viewport.js';
import type { Drawn } from './walk.js';

/** The default tolerance for a cut file, in millimetres. It is a tenth of the width of a cut. */
const CUT_TOLERANCE = 0.01;
/** As shares of the page: the finest default tolerance, and the coarsest for a cut file that does not tell its scale. */
const FINEST_SHARE = 2e-5;
const COARSEST_CUT_SHARE = 1e-4;
/** However small a curve is beside its page, its default tolerance grows by at most this factor, so that it keeps its shape. */
const MAX_COARSENING = 10;

/** The caller's options, and what the root says of the drawing. */
interface Settings extends Omit<SVGOptions, 'where'> {
  readonly page: Bounds | undefined;
  readonly millimetresPerUnit: number | undefined;
}

export class ShapeMaker {
  private readonly document: SVGDocument;
  private readonly options: Settings;
  private readonly items = new Map<Drawn, SVGItem[]>();
  private readonly strokes: Stroke[] = [];

  constructor(document: SVGDocument, options: Settings) {
    this.document = document;
    this.options = options;
  }

  make(all: Drawn[]): Pick<SVGContents, 'items' | 'paths'> {
    const { document } = this;
    if (this.options.strokes === 'paint') {
      const unfilled = all.filter(({ name, fill }) => name === 'line' || fill.text === 'none');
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
        : this.strokes.filter(({ isClosed }) => !isClosed);
    return { items: all.flatMap((drawn) => this.items.get(drawn) ?? []), paths: lines.flatMap(linesOf) };
  }

  /** In the root's units, for a curve that would by itself have the tolerance `usual`. */
  private toleranceFor(usual: number): number {
    const { tolerance, strokes, page, millimetresPerUnit } = this.options;
    const size = page ? Math.max(page.width, page.height) : 0;
    if (tolerance) return tolerance;
    if (strokes !== 'outline') return Math.max(usual, Math.min(FINEST_SHARE * size, MAX_COARSENING * usual));
    if (millimetresPerUnit) return CUT_TOLERANCE / millimetresPerUnit;
    return Math.max(
      FINEST_SHARE * size,
      Math.min(CUT_TOLERANCE / CSS_PIXEL, COARSEST_CUT_SHARE * (size || 100)),
    );
  }

  /** As in a renderer, faulty data is drawn up to its fault. */
  private stepsOf({ element, name, d, scope }: Drawn): Step[] {
    const stretch = greatestStretchOf(scope.matrix);
    const steps: Step[] = [];
    const read = (): void => {
      readSteps(d, (usual) => this.toleranceFor(usual * stretch) / stretch, steps);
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
    const rings = subpaths.map(({ points }) => readPoints(points, 'Its outline'));

    // A paint that is fully transparent adds nothing beside one that is not. Alone it counts, as hit boxes are drawn so.
    const isStroked =
      drawn.stroke.text !== 'none' &&
      !(drawn.stroke.opacity === 0 && drawn.fill.opacity > 0 && name !== 'line');
    const isHidden =
      isStroked &&
      (strokes === 'outline' ||
        (strokes === 'paint' && drawn.fill.opacity === 0 && drawn.stroke.opacity > 0));
    const isFilled = drawn.fill.text !== 'none' && !isHidden;
    const fill = isFilled
      ? filledRegion(rings, isKeyword(style['fill-rule'], 'evenodd') ? 'evenodd' : 'nonzero')
      : Region.EMPTY;
    const hasFill = !fill.figure.isEmpty;

    if (isStroked) {
      subpaths.forEach((subpath, i) => {
        const goesSomewhere = subpath.points.some((point) => point.distanceTo(subpath.points[0]) > 0);
        if (goesSomewhere && !(hasFill && usableRing(rings[i]))) this.strokes.push(subpath);
      });
      if (!strokes)
        this.warn(
          drawn,
          "Its stroke was left out. To keep it, give the option strokes: 'outline' or 'paint'.",
        );
    }
    if (isStroked && strokes && !isKeyword(style['stroke-dasharray'], 'none', '0'))
      this.warn(drawn, 'Its stroke-dasharray is not applied, so it was read as a line with no dashes.');
    if (isStroked && strokes === 'paint') {
      if (!isKeyword(drawn.vectorEffect, '', 'none')) this.warn(drawn, 'Its vector-effect is not applied.');
      const paintedOf = (): Region => paintedRegion(own, scope, this.options.tolerance);
      const paint =
        this.document.tolerating(drawn.element, paintedOf, 'Its stroke was left out.') ?? Region.EMPTY;
      this.document.budget.spend(paint.figure.edgeCount, 'vertices', this.document.whereIs(drawn.element));
      const paints: PaintName[] = hasFill ? ['fill', 'stroke'] : ['stroke'];
      this.add(drawn, hasFill && !paint.figure.isEmpty ? union(fill, paint) : hasFill ? fill : paint, paints);
    } else if (hasFill || !isStroked || subpaths.length === 0) {
      this.add(drawn, fill, ['fill']);
    }
  }

  /** Adds the parts that the strokes cut out, and gives the lines that stay open. */
  private readParts(): Stroke[] {
    const { gap, page, millimetresPerUnit = CSS_PIXEL } = this.options;
    const settings = { tolerance: this.toleranceFor(0), gap, page, millimetresPerUnit };
    const { pieces, open } = atPlace('SVG', () =>
      cutPieces(this.strokes, settings, (drawn, text) => {
        this.warn(drawn, text);
      }),
    );
    for (const { drawn, solid } of pieces) this.add(drawn, solid, ['stroke']);
    return open;
  }

  private add(drawn: Drawn, whole: Solid, paints: PaintName[]): void {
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

type PaintName = 'fill' | 'stroke';

/** The opacity is that of the strongest of some paints. */
function labelsOf(drawn: Drawn, paints: PaintName[]): SVGLabels {
  return {
    ...drawn.labels,
    opacity: drawn.labels.opacity * Math.max(...paints.map((paint) => drawn[paint].opacity)),
  };
}

function linesOf({ points, drawn }: Stroke): SVGLine[] {
  const seen = drawn.scope.clips.reduce(
    (lines, frame) => lines.flatMap((line) => clip(line, frame)),
    [points],
  );
  return seen.map((line) => ({ points: line, ...labelsOf(drawn, ['stroke']) }));
}

import type { XmlElement } from '@rgrove/parse-xml';
import { optionsOf, positive, wrongType } from '../../math/input.js';
import type { XY } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import type { Matrix } from '../../shape/placement.js';
import { Budget, requireNesting } from '../limits.js';
import { composed, greatestStretchOf, IDENTITY, mapPoint } from '../matrix.js';
import { atPlace, boundedSolid } from '../reading.js';
import { elementsIn } from '../xml.js';
import { inlineStyleOf, lengthIn, transformOf, viewportOf } from './attributes.js';
import { pathDataOf } from './basic-shapes.js';
import { SVGDocument } from './document.js';
import { filledRegion, subpathsOf, type SVGPathOptions } from './path.js';

/** A filled shape of a drawing. It goes straight into `Scene.of`. */
export interface SVGItem {
  /** In the user units of the drawing's root, y down. Always bounded. */
  readonly shape: Solid;
  /** The `id` of the `use` that names its element, or else of that element, or `''`. */
  readonly id: string;
  /** Likewise for `class`. */
  readonly className: string;
}

/** What {@link fromSVG} gives. */
export interface SVGContents {
  /** Every filled shape, in the order of painting. */
  readonly items: SVGItem[];
  /** What was left out, and where. */
  readonly warnings: string[];
}

/** The properties that an element hands on to its children, as they start. */
const INHERITED = { fill: 'black', 'fill-rule': 'nonzero', stroke: 'none', visibility: 'visible' };
/** Properties that change what is drawn, and that are not applied. */
const IGNORED = [
  'clip-path',
  'mask',
  'filter',
  'marker',
  'marker-start',
  'marker-mid',
  'marker-end',
  'transform-origin',
];
const WITHOUT_OUTLINE = ['text', 'image', 'foreignObject', 'flowRoot'];

/** What an element takes from those around it. */
interface Scope {
  readonly matrix: Matrix;
  readonly viewport: XY;
  readonly style: typeof INHERITED;
  /** The elements that led here, outermost first. */
  readonly trail: readonly XmlElement[];
}

/** A filled element where it is drawn. */
interface Outline extends Omit<SVGItem, 'shape'> {
  readonly element: XmlElement;
  readonly d: string;
  readonly scope: Scope;
}

/** Walks a drawing as a renderer would, and lists its outlines. No shape is made until all are counted. */
class OutlineFinder {
  readonly outlines: Outline[] = [];
  readonly warnings = new Set<string>();
  private readonly document: SVGDocument;
  private readonly budget = new Budget();

  constructor(document: SVGDocument) {
    this.document = document;
    for (const element of document.elements)
      if (document.nameOf(element) === 'style')
        this.warn(element, 'Style sheets are not applied. Save the styles as attributes or inline.');
    this.visit(document.root, {
      matrix: IDENTITY,
      viewport: { x: 300, y: 150 },
      style: INHERITED,
      trail: [],
    });
  }

  warn(element: XmlElement, text: string): void {
    this.warnings.add(`${this.document.placeOf(element)}: ${text}`);
  }

  whereIs(element: XmlElement): { readonly place: string } {
    const { document } = this;
    return {
      get place(): string {
        return document.placeOf(element);
      },
    };
  }

  /** `use` is the element that names it, if it is drawn by one. */
  private visit(element: XmlElement, around: Scope, use?: XmlElement): void {
    const name = this.document.nameOf(element);
    const where = this.whereIs(element);
    // An element counts each time that it is drawn.
    this.budget.spend(1, 'elements', where);
    for (const value of Object.values(element.attributes))
      this.budget.spend(value.length, 'characters', where);
    requireNesting(around.trail.length, 'levels of nesting', 'SVG');
    if (WITHOUT_OUTLINE.includes(name))
      this.warn(element, 'It has no outline, and was left out. Convert it to paths.');

    atPlace(where, () => {
      const d = pathDataOf(element, name, around.viewport);
      const isViewport = name === 'svg' || (name === 'symbol' && use !== undefined);
      const scope =
        (d !== null || isViewport || ['g', 'a', 'switch', 'use'].includes(name)) &&
        this.scopeOf(element, around);
      if (!scope) return;
      if (d !== null) this.addOutline(element, d, scope, use);
      else if (name === 'use') this.visitTarget(element, scope);
      else this.visitChildren(element, name, isViewport ? inViewport(element, scope, use) : scope);
    });
  }

  /** It is `null` for an element that is not displayed. */
  private scopeOf(element: XmlElement, { matrix, viewport, style, trail }: Scope): Scope | null {
    const inline = inlineStyleOf(element);
    const valueOf = (property: string): string =>
      (inline.get(property) || (element.attributes[property] ?? '')).trim().toLowerCase();
    if (valueOf('display') === 'none') {
      this.warn(element, 'It is hidden, and was left out.');
      return null;
    }
    for (const property of IGNORED)
      if (!['', 'none'].includes(valueOf(property))) this.warn(element, `Its ${property} is not applied.`);
    const isRoot = trail.length === 0;
    if (inline.has('transform') || (isRoot && valueOf('transform')))
      this.warn(
        element,
        'A transform in a style, or on the root, is not applied. Make it an attribute of a group.',
      );
    const own = { ...style };
    for (const property of Object.keys(style) as (keyof typeof style)[])
      if (!['', 'inherit', 'unset'].includes(valueOf(property))) own[property] = valueOf(property);
    return {
      matrix: isRoot ? matrix : composed(matrix, transformOf(element)),
      viewport,
      style: own,
      trail: [...trail, element],
    };
  }

  private visitChildren(element: XmlElement, name: string, scope: Scope): void {
    const children = elementsIn(element);
    const isPlain = (child: XmlElement): boolean =>
      !['', 'title', 'desc', 'metadata'].includes(this.document.nameOf(child)) &&
      !('requiredExtensions' in child.attributes || 'systemLanguage' in child.attributes);
    for (const child of name === 'switch' ? children.filter(isPlain).slice(0, 1) : children)
      this.visit(child, scope);
  }

  private visitTarget(use: XmlElement, scope: Scope): void {
    const target = this.document.targetOf(use);
    if (!target) this.warn(use, 'It names nothing in this file, and was left out.');
    else if (scope.trail.includes(target)) throw new TypeError('It is part of what it names.');
    else this.visit(target, shifted(scope, use), use);
  }

  private addOutline(element: XmlElement, d: string, scope: Scope, use: XmlElement | undefined): void {
    const { fill, stroke, visibility } = scope.style;
    if (visibility !== 'visible') {
      this.warn(element, 'It is hidden, and was left out.');
      return;
    }
    if (stroke !== 'none')
      this.warn(element, 'Its stroke was left out. Convert strokes to paths to keep them.');
    const labelOf = (name: string): string => use?.attributes[name] || (element.attributes[name] ?? '');
    if (fill === 'none' || this.document.nameOf(element) === 'line') return;
    this.budget.spend(1, 'filled elements', this.whereIs(element));
    this.outlines.push({ element, d, scope, id: labelOf('id'), className: labelOf('class') });
  }
}

function shifted(scope: Scope, element: XmlElement): Scope {
  const [e = 0, f = 0] = [lengthIn(element, 'x', scope.viewport.x), lengthIn(element, 'y', scope.viewport.y)];
  return { ...scope, matrix: composed(scope.matrix, { ...IDENTITY, e, f }) };
}

/** The scope within an `svg` or a `symbol`. The root's own coordinates are those of the result. */
function inViewport(element: XmlElement, scope: Scope, use: XmlElement | undefined): Scope {
  const sizeOf = (name: string, whole: number): number =>
    (use && lengthIn(use, name, whole)) ?? lengthIn(element, name, whole) ?? whole;
  const isRoot = scope.trail.length === 1;
  // An icon's root often has a size in em, which plays no part if it has a viewBox.
  const drawn =
    isRoot && element.attributes.viewBox
      ? scope.viewport
      : { x: sizeOf('width', scope.viewport.x), y: sizeOf('height', scope.viewport.y) };
  const { size, matrix } = viewportOf(element, drawn);
  return {
    ...scope,
    viewport: size,
    matrix: isRoot ? IDENTITY : composed(shifted(scope, element).matrix, matrix),
  };
}

/**
 * Reads the filled shapes of an SVG file, through groups, `use` and transforms. It reads no other file.
 *
 * @throws A `GeometryError` with the code `bad-format` or `too-large`, which names the line.
 * @example
 * ```ts
 * const { items } = fromSVG('<svg><g transform="scale(2)"><rect id="door" width="3" height="5"/></g></svg>');
 * items[0].id; // => door
 * items[0].shape.area; // => 60
 * ```
 */
export function fromSVG(text: string, options?: Pick<SVGPathOptions, 'tolerance'>): SVGContents {
  if (typeof text !== 'string') throw wrongType('text', "the text of an SVG file (read as 'utf8')", text);
  const { tolerance } = optionsOf(options);
  if (tolerance !== undefined) positive(tolerance, 'tolerance');
  const budget = new Budget();
  const finder = new OutlineFinder(new SVGDocument(text, budget));
  const pointsOf = ({ element, d, scope }: Outline): XY[][] =>
    subpathsOf(d, tolerance && tolerance / greatestStretchOf(scope.matrix), finder.whereIs(element));
  // The points are worked out twice, so that a drawing with too many is refused before it fills the heap.
  for (const outline of finder.outlines)
    for (const points of pointsOf(outline))
      budget.spend(points.length, 'vertices', finder.whereIs(outline.element));

  const items: SVGItem[] = [];
  for (const outline of finder.outlines) {
    const {
      element,
      scope: { matrix, style },
      id,
      className,
    } = outline;
    const where = finder.whereIs(element);
    const subpaths = pointsOf(outline);
    const region = atPlace(where, () => {
      const drawn = subpaths.map((points) => points.map((point) => mapPoint(point, matrix)));
      return filledRegion(drawn, style['fill-rule'] === 'evenodd' ? 'evenodd' : 'nonzero', where);
    });
    if (region.figure.edgeCount > 0) items.push({ shape: boundedSolid(region), id, className });
    else finder.warn(element, 'It encloses no area, and was left out.');
  }
  return { items, warnings: [...finder.warnings] };
}

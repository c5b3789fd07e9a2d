// Walks a drawing as a renderer would, and lists the shapes that it draws. None is made yet.
import type { XmlElement } from '@rgrove/parse-xml';
import { describe } from '../../math/input.js';
import type { XY } from '../../math/vec2.js';
import type { Matrix } from '../../shape/placement.js';
import { Polygon } from '../../shape/polygon.js';
import { requireNesting } from '../limits.js';
import { composed, IDENTITY, mapPoint } from '../matrix.js';
import { elementsIn } from '../xml.js';
import { type Attributes, lengthIn, shift, transformOf } from './attributes.js';
import { pathDataOf, SHAPES } from './basic-shapes.js';
import { Cascade } from './cascade.js';
import type { SVGLabels } from './contents.js';
import { detached, type SVGDocument } from './document.js';
import {
  GEOMETRY,
  INHERITED,
  isKeyword,
  isValid,
  opacityIn,
  type Paint,
  paintOf,
  type Style,
  UNAPPLIED,
  UNAPPLIED_IN_STYLES,
} from './style.js';
import { fitOf, viewBoxOf } from './viewport.js';

const CONTAINERS = ['svg', 'g', 'a', 'switch', 'use'];
const WITHOUT_OUTLINE = ['text', 'image', 'foreignObject', 'flowRoot'];
const NEVER_DRAWN = ['', 'title', 'desc', 'metadata'];

/** What an element takes from those around it. */
export interface Scope {
  readonly matrix: Matrix;
  /** The size that percentages refer to. */
  readonly viewport: XY;
  /** The viewports that cut it off, in the root's units. */
  readonly clips: readonly Polygon[];
  readonly style: Style;
  readonly opacity: number;
  readonly groups: readonly string[];
  /** The elements that led here, outermost first. */
  readonly trail: readonly XmlElement[];
  /** Whether a `use` is among those. */
  readonly isCopy: boolean;
}

/** A shape element where it is drawn. */
export interface Drawn {
  readonly element: XmlElement;
  readonly name: string;
  /** Its `opacity` is that of its groups and its element. */
  readonly labels: SVGLabels;
  readonly fill: Paint;
  readonly stroke: Paint;
  readonly d: string;
  readonly scope: Scope;
  readonly vectorEffect: string;
}

/** A `use`, and the size that it gives a viewport. */
interface Use extends Partial<XY> {
  readonly element: XmlElement;
}

/** `viewport` is the size of the root's. */
export function drawnIn(document: SVGDocument, viewport: XY): Drawn[] {
  const walk = new Walk(document);
  walk.visit(document.root, {
    matrix: IDENTITY,
    viewport,
    clips: [],
    style: INHERITED,
    opacity: 1,
    groups: Object.freeze([]),
    trail: [],
    isCopy: false,
  });
  return walk.drawn;
}

class Walk {
  readonly drawn: Drawn[] = [];
  private readonly document: SVGDocument;
  private readonly cascade: Cascade;

  constructor(document: SVGDocument) {
    this.document = document;
    this.cascade = new Cascade(document);
  }

  visit(element: XmlElement, around: Scope, use?: Use): void {
    const { document } = this;
    const [name, where] = [document.nameOf(element), document.whereIs(element)];
    // The file itself has been counted, and what a `use` draws counts again each time.
    if (around.isCopy) {
      document.budget.spend(1, 'elements', where);
      for (const value of Object.values(element.attributes))
        document.budget.spend(value.length, 'characters', where);
    }
    requireNesting(around.trail.length, 'levels of nesting', 'SVG');
    if (WITHOUT_OUTLINE.includes(name))
      document.warn(element, 'It has no outline, and was left out. Convert it to paths.');
    if (SHAPES.includes(name) || CONTAINERS.includes(name) || (name === 'symbol' && use))
      document.tolerating(element, () => {
        this.draw(element, name, around, use);
      });
  }

  private draw(element: XmlElement, name: string, around: Scope, use: Use | undefined): void {
    const styles = this.cascade.stylesOf(element);
    const valueOf = (property: string): string => {
      const attribute = (element.attributes[property] ?? '').trim();
      return styles.get(property) ?? (attribute && isValid(property, attribute) ? attribute : '');
    };
    const isDisplayed =
      !isKeyword(valueOf('display'), 'none') && !('requiredExtensions' in element.attributes);
    if (isDisplayed) this.warnOfStyles(element, styles, valueOf);
    const scope = scopeOf(element, name, around, valueOf);
    const isShape = SHAPES.includes(name);
    if (!isDisplayed || (isShape && !isKeyword(scope.style.visibility, 'visible'))) {
      this.document.warn(element, 'It is hidden, and was left out.');
    } else if (isShape) {
      const exists = (link: string): boolean => !!this.document.elementAt(link);
      const [fill, stroke] = [paintOf(scope.style, 'fill', exists), paintOf(scope.style, 'stroke', exists)];
      const labelOf = (key: string): string =>
        detached(use?.element.attributes[key] || (element.attributes[key] ?? ''));
      const { groups, opacity } = scope;
      const labels = {
        id: labelOf('id'),
        className: labelOf('class'),
        groups,
        fill: detached(fill.text),
        stroke: detached(stroke.text),
        opacity,
      };
      const isFilled = fill.text !== 'none' && name !== 'line';
      if (!isFilled && stroke.text === 'none') return;
      const styled = Object.fromEntries([...styles].filter(([property]) => GEOMETRY.includes(property)));
      const dataOf = (attributes: Attributes): string => pathDataOf(attributes, name, around.viewport);
      const styledDataOf = (): string => dataOf({ ...element.attributes, ...styled });
      const d =
        (Object.keys(styled).length > 0
          ? this.document.tolerating(element, styledDataOf, 'Its attributes were read instead.')
          : undefined) ?? dataOf(element.attributes);
      if (isFilled) this.document.budget.spend(1, 'filled elements', this.document.whereIs(element));
      this.drawn.push({
        element,
        name,
        labels,
        fill,
        stroke,
        d,
        scope,
        vectorEffect: valueOf('vector-effect'),
      });
    } else if (name === 'use') {
      this.visitTarget(element, scope);
    } else {
      const isViewport = (name === 'svg' || name === 'symbol') && element !== this.document.root;
      const clips = !isKeyword(valueOf('overflow'), 'visible', 'auto');
      const within = isViewport ? inViewport(element.attributes, scope, use, clips) : scope;
      for (const child of name === 'switch' ? this.choiceOf(element) : elementsIn(element))
        this.visit(child, within);
    }
  }

  private warnOfStyles(
    element: XmlElement,
    styles: Map<string, string>,
    valueOf: (property: string) => string,
  ): void {
    const warn = (text: string): void => {
      this.document.warn(element, text);
    };
    const isSet = (value = ''): boolean => !isKeyword(value, '', 'none');
    for (const property of UNAPPLIED) if (isSet(valueOf(property))) warn(`Its ${property} is not applied.`);
    for (const property of UNAPPLIED_IN_STYLES)
      if (
        isSet(
          property === 'transform' && element === this.document.root
            ? valueOf(property)
            : styles.get(property),
        )
      )
        warn(
          `A ${property} in a style, or on the root, is not applied. Make it the transform attribute of a group.`,
        );
    for (const property of new Set([...styles.keys(), 'fill', 'stroke']))
      if (valueOf(property).includes('var('))
        warn(`Its ${property} is ${describe(valueOf(property))}, and variables are not looked up.`);
  }

  /** A reader has no language, so it takes the first child that asks for none, or else the first that asks for one. */
  private choiceOf(element: XmlElement): XmlElement[] {
    const children = elementsIn(element).filter(
      (child) =>
        !NEVER_DRAWN.includes(this.document.nameOf(child)) && !('requiredExtensions' in child.attributes),
    );
    const chosen = children.find(({ attributes }) => !('systemLanguage' in attributes)) ?? children.at(0);
    if (children.length > 1 && 'systemLanguage' in children[0].attributes)
      this.document.warn(element, 'What it draws depends on the language. Only one choice was read.');
    if (!chosen && elementsIn(element).length > 0)
      this.document.warn(element, 'Each choice needs an extension, and was left out.');
    return chosen ? [chosen] : [];
  }

  private visitTarget(element: XmlElement, scope: Scope): void {
    const target = this.document.targetOf(element);
    if (!target) throw new TypeError('It names nothing in this file.');
    if (scope.trail.includes(target)) throw new TypeError('It is part of what it names.');
    const { id } = element.attributes;
    const isGroup = id && !SHAPES.includes(this.document.nameOf(target));
    const groups = isGroup ? Object.freeze([...scope.groups, detached(id)]) : scope.groups;
    this.visit(
      target,
      { ...shifted(scope, element.attributes), groups, isCopy: true },
      {
        element,
        ...sizeIn(element.attributes, scope.viewport),
      },
    );
  }
}

function scopeOf(
  element: XmlElement,
  name: string,
  around: Scope,
  valueOf: (property: string) => string,
): Scope {
  let { style } = around;
  for (const property of Object.keys(INHERITED) as (keyof Style)[]) {
    const value = valueOf(property);
    if (value && !isKeyword(value, 'inherit', 'unset', property === 'color' ? 'currentcolor' : ''))
      style = { ...style, [property]: isKeyword(value, 'initial') ? INHERITED[property] : value };
  }
  const label = name === 'g' && (element.attributes['inkscape:label'] || element.attributes.id);
  return {
    ...around,
    matrix:
      around.trail.length === 0 || isKeyword(valueOf('transform'), 'none')
        ? around.matrix
        : composed(around.matrix, transformOf(element.attributes)),
    style,
    opacity: around.opacity * opacityIn(valueOf('opacity')),
    groups: label ? Object.freeze([...around.groups, detached(label)]) : around.groups,
    trail: [...around.trail, element],
  };
}

function sizeIn(attributes: Attributes, viewport: XY): Partial<XY> {
  return { x: lengthIn(attributes, 'width', viewport.x), y: lengthIn(attributes, 'height', viewport.y) };
}

function shifted(scope: Scope, attributes: Attributes): Scope {
  const [x = 0, y = 0] = [
    lengthIn(attributes, 'x', scope.viewport.x),
    lengthIn(attributes, 'y', scope.viewport.y),
  ];
  return { ...scope, matrix: composed(scope.matrix, shift(x, y)) };
}

/** The scope within a nested `svg` or a `symbol`. */
function inViewport(attributes: Attributes, around: Scope, use: Use | undefined, clips: boolean): Scope {
  const own = sizeIn(attributes, around.viewport);
  const size = { x: use?.x ?? own.x ?? around.viewport.x, y: use?.y ?? own.y ?? around.viewport.y };
  if (size.x <= 0 || size.y <= 0) throw new TypeError('It is drawn at a width or a height of 0 or less.');
  const { matrix } = shifted(around, attributes);
  const box = viewBoxOf(attributes);
  const frameOf = (): Polygon =>
    Polygon.solid(Polygon.rectangle(0, 0, size.x, size.y).vertices.map((corner) => mapPoint(corner, matrix)));
  return {
    ...around,
    matrix: box ? composed(matrix, fitOf(box, size, attributes)) : matrix,
    viewport: box ? { x: box.width, y: box.height } : size,
    clips: clips ? [...around.clips, frameOf()] : around.clips,
  };
}

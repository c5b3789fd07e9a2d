import type { Bounds } from '../../math/bounds.js';
import type { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';

/** What a drawing says of a shape or a line. */
export interface SVGLabels {
  /** The `id` of the `use` that names its element, or else of that element, or `''`. */
  readonly id: string;
  /** Likewise for `class`. */
  readonly className: string;
  /** The groups around it, outermost first: the Inkscape label of each, or else its `id`. One with neither is skipped. A `use` that draws a group counts as one. */
  readonly groups: readonly string[];
  /** Its paint: `#rrggbb` for a plain colour, or `'none'`, or else as the file spells it, such as `'url(#sky)'`. */
  readonly fill: string;
  /** Likewise for its stroke. */
  readonly stroke: string;
  /** From 0 to 1: the opacities of its groups, its element, its paint and that paint's colour, multiplied. */
  readonly opacity: number;
}

/** A shape of a drawing. It goes straight into `Scene.of`. */
export interface SVGItem extends SVGLabels {
  /** In the user units of the drawing's root, y down. Always bounded. */
  readonly shape: Solid;
}

/** An open line that a drawing strokes and does not fill. With `'outline'`, it is any stroke that frees no piece. */
export interface SVGLine extends SVGLabels {
  /** In the user units of the drawing's root, y down. */
  readonly points: Vec2[];
}

/** What {@link fromSVG} gives. */
export interface SVGContents {
  /** Every shape, in the order of painting. */
  readonly items: SVGItem[];
  /** Every open line. */
  readonly paths: SVGLine[];
  /** The root's `viewBox`, if it has one. */
  readonly viewBox?: Bounds;
  /** The size of a user unit, if the file tells it. A pixel is 1/96 inch, but 1/72 for Illustrator, and 1/90 for Inkscape before 0.92. */
  readonly millimetresPerUnit?: number;
  /** What was left out or is in doubt, and where. */
  readonly warnings: string[];
}

/** Options of {@link fromSVG}. */
export interface SVGOptions {
  /** How far an edge may lie from the curve that it stands for. By default 0.1% of that curve's size, and with `'outline'` 0.01 mm. */
  readonly tolerance?: number;
  /**
   * With `'outline'`, a stroke is a cut, and an item is a piece that the cuts free. With `'paint'`, a stroke is the
   * solid that it paints. By default strokes are left out.
   */
  readonly strokes?: 'outline' | 'paint';
  /** With `'outline'`, the widest break between loose ends that is closed. By default 0.3 mm, or 1% of the drawing if that is less. */
  readonly gap?: number;
  /** Chooses the elements to read. By default all are read. The `opacity` given here leaves out that of the fill and the stroke. */
  readonly where?: (labels: SVGLabels) => unknown;
}

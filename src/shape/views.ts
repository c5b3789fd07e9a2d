import type { Bounds } from '../math/bounds.js';
import type { Segment } from '../math/segment.js';
import type { Vec2 } from '../math/vec2.js';
import type { CompoundPart } from './compound.js';
import type { Polygon } from './polygon.js';
import type { Region } from './region.js';

/** What a shape has handed out and keeps. All of it is frozen. */
export interface Views {
  bounds?: Bounds;
  /** By the edge's index in the figure. Sparse, as a query needs only one. */
  edgesByIndex?: (Segment | undefined)[];
  edges?: readonly Segment[];
  vertices?: readonly Vec2[];
  loops?: readonly Polygon[];
  parts?: readonly CompoundPart[];
  islands?: readonly Region[];
}

/**
 * Holds a shape's views in a private field: a frozen shape can fill it, and neither a deep comparison nor
 * a store's check for mutation sees it. In the shape itself, such a field would show in the shape's type,
 * which a Vue ref or an immer draft would then no longer fit.
 */
export class ViewCache {
  #views: Views | undefined;

  get views(): Views {
    return (this.#views ??= {});
  }
}

import { cosSin, lengthOf } from '../math/portable.js';
import { noiseAt } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { ConvexPiece } from './convex-piece.js';
import { Figure } from './figure.js';
import { type LinearMap, mapAfter } from './linear-map.js';
import { PartSet } from './part-set.js';
import { reversed, type Ring, shiftedRing } from './ring.js';

/** A figure at a position. Its bounded side is solid, unless it is inverted. A radius grows the solid, but see `isRoundArena`. */
export interface Placed {
  readonly figure: Figure;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly isInverted: boolean;
  /** For a part of a compound, its index among the parts. */
  readonly partIndex?: number;
}

/** The core of every circle, and of a point as a subject. */
export const POINT = /* @__PURE__ */ Figure.box(0, 0);

export function isCircle(core: ConvexPiece): boolean {
  return core.edges === POINT.edges;
}

/** A point as the subject of a query. */
export function pointAt(x: number, y: number): Placed {
  return placed(POINT, x, y);
}

export function placed(figure: Figure, offsetX: number, offsetY: number, isInverted = false): Placed {
  return { figure, offsetX, offsetY, isInverted };
}

/** The simple shapes that a shape is made of, where they stand. Any shape but a compound is its own only part. */
export function partsOf(shape: Placed): Placed[] {
  return shape.figure.partSet?.parts.map((_, index) => partOf(shape, index)) ?? [shape];
}

export function partOf(shape: Placed, partIndex = 0): Placed {
  const { partSet, radius } = shape.figure;
  if (!partSet) return shape;
  const { figure, offsetX, offsetY } = partSet.parts[partIndex];
  return {
    figure: radius > 0 ? figure.withRadius(figure.radius + radius) : figure,
    offsetX: offsetX + shape.offsetX,
    offsetY: offsetY + shape.offsetY,
    isInverted: false,
    partIndex,
  };
}

/** All the convex pieces within a shape's outline, each with the part that it belongs to. */
export function convexPiecesOf(shape: Placed): { part: Placed; piece: ConvexPiece }[] {
  return partsOf(shape).flatMap((part) => part.figure.pieces(false).pieces.map((piece) => ({ part, piece })));
}

/** The same figure with its other side solid. */
export function negated({ figure, offsetX, offsetY, isInverted }: Placed): Placed {
  return placed(figure, offsetX, offsetY, !isInverted);
}

/** A shape as a subject, moved. A subject is the area within its outline, so this is never inside-out. */
export function movedBy(subject: Placed, dx: number, dy: number): Placed {
  return placed(subject.figure, subject.offsetX + dx, subject.offsetY + dy);
}

/** The rounding noise in lengths measured at a shape. */
export function noiseOf({ figure, offsetX, offsetY }: Placed): number {
  const x = Math.abs(offsetX) + Math.max(-figure.minX, figure.maxX);
  const y = Math.abs(offsetY) + Math.max(-figure.minY, figure.maxY);
  return noiseAt(figure.isEmpty ? 0 : x + y + figure.radius);
}

/** Where the edge of this index starts. */
export function vertexOf({ figure, offsetX, offsetY }: Placed, index: number): Vec2 {
  const { x, y } = figure.vertexAt(index);
  return new Vec2(x + offsetX, y + offsetY);
}

/** The unit normal of an edge, out of the solid. */
export function normalOf({ figure, isInverted }: Placed, index: number): Vec2 {
  const { x, y } = figure.normalAt(index);
  return isInverted ? new Vec2(-x, -y) : new Vec2(x, y);
}

/** Whether a solid is the outside of a circle or a capsule. Its radius then measures the open space. */
export function isRoundArena({ figure, isInverted }: Placed): boolean {
  return isInverted && figure.radius > 0 && figure.isThin;
}

/** The loops of a shape as they stand, each with the solid on its left. */
export function ringsOf(shape: Placed): Ring[] {
  const { figure, offsetX, offsetY, isInverted } = shape;
  return figure.rings().map((ring) => shiftedRing(isInverted ? reversed(ring) : ring, offsetX, offsetY));
}

/** The middle of the box that a figure takes up where it stands. */
export function middleOf({ figure, offsetX, offsetY }: Placed): XY {
  return { x: (figure.minX + figure.maxX) / 2 + offsetX, y: (figure.minY + figure.maxY) / 2 + offsetY };
}

/** Where the origin of a figure's map stands. That point's image is the offset of the mapped figure. */
export function originOf({ figure, offsetX, offsetY }: Placed, map: LinearMap): XY {
  return figure.map ? { x: offsetX, y: offsetY } : { x: offsetX + map.originX, y: offsetY + map.originY };
}

/** A shape turned about a pivot, with no check of the limits. */
export function turnedAbout(shape: Placed, radians: number, pivot: XY): Placed {
  const { figure, isInverted } = shape;
  if (figure.partSet) {
    const parts = partsOf(shape).map((part) => turnedAbout(part, radians, pivot));
    return placed(Figure.ofParts(new PartSet(parts)), 0, 0);
  }
  const { cos, sin } = cosSin(radians);
  const map = mapAfter(figure, cos, sin, -sin, cos);
  const origin = originOf(shape, map);
  const [x, y] = [origin.x - pivot.x, origin.y - pivot.y];
  const turned = isCircle(figure) || figure.isEmpty ? figure : figure.mapped(map, figure.radius);
  return placed(turned, cos * x - sin * y + pivot.x, sin * x + cos * y + pivot.y, isInverted);
}

/** How far from a point the furthest part of a shape's outline lies. */
export function reachFrom(shape: Placed, point: XY): number {
  const { figure, offsetX, offsetY } = shape;
  if (figure.partSet) return partsOf(shape).reduce((most, part) => Math.max(most, reachFrom(part, point)), 0);
  let reach = 0;
  for (let index = 0; index < figure.edgeCount; index++) {
    const { x, y } = figure.vertexAt(index);
    reach = Math.max(reach, lengthOf(x + offsetX - point.x, y + offsetY - point.y));
  }
  return reach + figure.radius;
}

/** How far from its centroid the furthest part of a figure lies. Unlike its box, this is the same however it is turned. */
export function radiusOf(figure: Figure): number {
  const { centroidX, centroidY } = figure.measures;
  return reachFrom(placed(figure, 0, 0), { x: centroidX, y: centroidY });
}

// The geometry of Tiled's objects.
import { repair } from '../../boolean/repair.js';
import { stroke } from '../../boolean/stroke.js';
import { toRegion } from '../../boolean/to-region.js';
import { boxOf } from '../../geometry/box-of.js';
import { readPoints } from '../../geometry/ring.js';
import type { Box } from '../../math/bounds.js';
import { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import { Capsule } from '../../shape/capsule.js';
import { Circle } from '../../shape/circle.js';
import { isSimilarity, type Matrix } from '../../shape/placement.js';
import { Polygon } from '../../shape/polygon.js';
import type { Transformable } from '../../shape/transformable.js';
import type { Element } from '../element.js';
import { IDENTITY, mapPoint } from '../matrix.js';
import { atPlace, boundedSolid, exactly, usableRing } from '../reading.js';
import type { TiledShape } from './contents.js';
import { boundsAround } from './grid.js';

/** An object's form: an area, a polyline that is yet to get its width, or a point. */
export type Form = TiledShape | Vec2[] | Vec2;

export type Warn = (element: Element, text: string) => void;

/** The vertices of an ellipse, and about those of a capsule that is stretched. */
const CURVE_VERTICES = 32;

/**
 * Takes an object's own coordinates to pixels. It is projected, unless it is a tile or text and so stays
 * upright, and then turns about its position, clockwise on screen.
 */
export function poseOf(object: Element, projection: Matrix, isUpright = false): Matrix {
  const radians = (object.number('rotation', 0) / 180) * Math.PI;
  const { a, b, c, d } = isUpright ? IDENTITY : projection;
  const [across, down] = [new Vec2(a, b).rotate(radians), new Vec2(c, d).rotate(radians)];
  const { x, y } = mapPoint({ x: object.number('x', 0), y: object.number('y', 0) }, projection);
  return { a: across.x, b: across.y, c: down.x, d: down.y, e: x, f: y };
}

function mapShape<Own extends Transformable>(shape: Own, matrix: Matrix): Own {
  const { a, b, c, d, e, f } = matrix;
  // A plain shift keeps the loop shared.
  return a === 1 && b === 0 && c === 0 && d === 1 ? shape.translate([e, f]) : shape.transform(matrix);
}

export function mapForm(form: Form, matrix: Matrix): Form {
  if (form instanceof Vec2) return mapPoint(form, matrix);
  if (Array.isArray(form)) return form.map((point) => mapPoint(point, matrix));
  const isStretched = form.figure.radius > 0 && !isSimilarity(matrix);
  return mapShape(isStretched ? boundedSolid(toRegion(form)) : form, matrix);
}

/** A form in its final size, where a polyline gets its width. */
export function finish(form: Form, lineWidth: number): TiledShape | Vec2 {
  return Array.isArray(form) ? boundedSolid(stroke(form, lineWidth)) : form;
}

/** The box around a form. A polyline has no width here. */
export function boundsOfForm(form: Form): Box {
  if (form instanceof Vec2) return boundsOfForm([form]);
  if (Array.isArray(form))
    return boundsAround(form.map(({ x, y }) => ({ minX: x, minY: y, maxX: x, maxY: y })));
  return boxOf(form);
}

/** About how many vertices a form takes up. A polyline has a round join at each of its points. */
export function verticesIn(form: Form): number {
  if (form instanceof Vec2) return 1;
  if (Array.isArray(form)) return (CURVE_VERTICES / 2) * form.length;
  return form.figure.radius > 0 ? CURVE_VERTICES : form.figure.edgeCount;
}

/** Likewise for an object whose form is yet to be made. */
export function verticesDeclaredBy({ fields: { polygon, polyline, ellipse, capsule } }: Element): number {
  if (Array.isArray(polygon)) return polygon.length;
  if (Array.isArray(polyline)) return (CURVE_VERTICES / 2) * polyline.length;
  return ellipse || capsule ? CURVE_VERTICES : 4;
}

function filled(object: Element, points: Vec2[], warn: Warn): Solid | null {
  const ring = usableRing(readPoints(points, 'points'));
  if (!ring) return null;
  const loop = exactly([ring]);
  if (typeof loop !== 'string') return boundedSolid(loop);
  warn(object, `Measured from the object's position, ${loop}. It was repaired.`);
  // Tiled fills polygons by this rule.
  const repaired = repair([ring], { fillRule: 'evenodd' });
  return repaired.loops.length > 0 ? boundedSolid(repaired) : null;
}

function ellipseOf(width: number, height: number): Form {
  const [radius, center] = [Math.abs(width) / 2, [width / 2, height / 2]];
  return Math.abs(width) === Math.abs(height)
    ? new Circle(center, radius)
    : Polygon.ellipse(radius, Math.abs(height) / 2, { center });
}

function capsuleOf(width: number, height: number): Form {
  const radius = Math.min(width, height) / 2;
  return new Capsule([radius, radius], [width - radius, height - radius], radius);
}

/** The points of a polygon or a polyline, or else the corners of an object's box, from its position. */
export function pointsOf(object: Element): Vec2[] {
  const key = ['polygon', 'polyline'].find((name) => object.has(name));
  if (key) return object.children(key).map((child) => new Vec2(child.number('x'), child.number('y')));
  if (object.fields.point) return [Vec2.ZERO];
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  return [Vec2.ZERO, new Vec2(width, 0), new Vec2(width, height), new Vec2(0, height)];
}

function ownForm(object: Element, warn: Warn): Form | null {
  const { point, ellipse, capsule } = object.fields;
  if (point) return Vec2.ZERO;
  const points = pointsOf(object);
  if (object.has('polygon')) return filled(object, points, warn);
  if (points.every((other) => other.equals(points[0]))) return null;
  if (object.has('polyline'))
    return (
      (points[0].equals(points[points.length - 1]) && filled(object, points.slice(0, -1), warn)) || points
    );

  const { x: width, y: height } = points[2];
  if (width === 0 || height === 0) return ellipse || capsule ? null : [points[0], points[2]];
  if (ellipse) return ellipseOf(width, height);
  const [across, down] = [Math.abs(width), Math.abs(height)];
  const form = capsule ? capsuleOf(across, down) : Polygon.rectangle(0, 0, across, down);
  return mapForm(form, { ...IDENTITY, e: Math.min(0, width), f: Math.min(0, height) });
}

/** The form of an object that is not a tile, in pixels, or `null` if it has none. */
export function formOf(object: Element, projection: Matrix, warn: Warn): Form | null {
  if (object.has('text')) {
    warn(object, 'It is text, which has no shape, and is not among the items.');
    return null;
  }
  const form = atPlace(object, () => {
    const own = ownForm(object, warn);
    return own && mapForm(own, poseOf(object, projection));
  });
  if (!form)
    warn(object, 'It encloses no area, and is not among the items. Give it a size, or make it a point.');
  return form;
}

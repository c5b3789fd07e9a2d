// The geometry of Tiled's objects.
import { repair, stroke } from '../../boolean/reshape.js';
import { readPoints } from '../../geometry/ring.js';
import { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import type { Matrix } from '../../shape/placement.js';
import { Polygon } from '../../shape/polygon.js';
import { atPlace, boundedSolid, exactly, usableRing } from '../reading.js';
import type { Element } from './element.js';

/** An object's form: an area, a polyline that is yet to get its width, or a point. */
export type Form = Solid | Vec2[] | Vec2;

export type Warn = (element: Element, text: string) => void;

/** Takes an object's own coordinates to those of its layer: it turns about its position, clockwise on screen. */
export function poseOf(object: Element): Matrix {
  const { x: cos, y: sin } = Vec2.fromAngle((object.number('rotation', 0) / 180) * Math.PI);
  return { a: cos, b: sin, c: -sin, d: cos, e: object.number('x', 0), f: object.number('y', 0) };
}

export function mapForm(form: Form, matrix: Matrix): Form {
  const { a, b, c, d, e, f } = matrix;
  const mapPoint = ({ x, y }: Vec2): Vec2 => new Vec2(a * x + c * y + e, b * x + d * y + f);
  if (form instanceof Vec2) return mapPoint(form);
  if (Array.isArray(form)) return form.map(mapPoint);
  // A plain shift keeps the loop shared.
  return a === 1 && b === 0 && c === 0 && d === 1 ? form.translate([e, f]) : form.transform(matrix);
}

/** A form in its final size, with a polyline made solid. */
export function solidify(form: Form, lineWidth: number): Solid | Vec2 {
  return Array.isArray(form) ? boundedSolid(stroke(form, lineWidth)) : form;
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

function capsule(width: number, height: number): Polygon {
  const radius = Math.min(width, height) / 2;
  const end = Polygon.ellipse(radius, radius, { center: [radius, radius] });
  return Polygon.hull([
    ...end.vertices,
    ...end.translate([width - 2 * radius, height - 2 * radius]).vertices,
  ]);
}

function ownForm(object: Element, warn: Warn): Form | null {
  const { point, ellipse, capsule: isCapsule } = object.fields;
  const pointsOf = (key: string): Vec2[] =>
    object.children(key).map((child) => new Vec2(child.number('x'), child.number('y')));
  if (point) return Vec2.ZERO;
  if (object.has('polygon')) return filled(object, pointsOf('polygon'), warn);
  if (object.has('polyline')) {
    const points = pointsOf('polyline');
    if (points.every((other) => other.equals(points[0]))) return null;
    return (
      (points[0].equals(points[points.length - 1]) && filled(object, points.slice(0, -1), warn)) || points
    );
  }
  const [width, height] = [object.number('width', 0), object.number('height', 0)];
  if (width === 0 || height === 0) return null;
  const [across, down] = [Math.abs(width), Math.abs(height)];
  const corner = [Math.min(0, width), Math.min(0, height)];
  if (ellipse) return Polygon.ellipse(across / 2, down / 2, { center: [width / 2, height / 2] });
  return (isCapsule ? capsule(across, down) : Polygon.rectangle(0, 0, across, down)).translate(corner);
}

/** The form of an object that is not a tile, in its layer's coordinates, or `null` if it has none. */
export function formOf(object: Element, warn: Warn): Form | null {
  if (object.has('text')) {
    warn(object, 'It is text, which has no shape, and was left out.');
    return null;
  }
  const pose = poseOf(object);
  const form = atPlace(object, () => {
    const own = ownForm(object, warn);
    return own && mapForm(own, pose);
  });
  if (!form) warn(object, 'It encloses no area, and was left out. Give it a size, or make it a point.');
  return form;
}

// The rings of the stock shapes.
import { cosSin } from '../math/portable.js';
import { MAX_VERTICES } from '../math/tolerance.js';
import { Figure } from './figure.js';
import { type Ring, tooManyVertices } from './ring.js';

/** How far a chord may lie from its arc unless the caller says, as a fraction of the radius. */
export const DEFAULT_SAG = 0.005;

/** No default is finer than this fraction of the radius, which takes 7,000 chords. */
export const FINEST_SAG = 1e-7;

let lastRectangle: Figure | undefined;

/** A rectangle from the origin. Equal ones made in a row share their figure, as tiles are made. */
export function rectangleFigure(width: number, height: number): Figure {
  if (lastRectangle?.maxX !== width || lastRectangle.maxY !== height)
    lastRectangle = Figure.box(width, height);
  return lastRectangle;
}

/** How many chords keep within `tolerance` of a circle: a multiple of four. */
export function chordCount(radius: number, tolerance: number): number {
  // A chord of the nth part sags by r·(1 - cos(π/n)), which is less than r·(π/n)²/2.
  return 4 * Math.max(1, Math.ceil((Math.PI * Math.sqrt(radius / (2 * tolerance))) / 4));
}

/** How many tangents keep within `tolerance` of a circle. They are chords of one that is larger by that much. */
export function tangentCount(radius: number, tolerance: number): number {
  return chordCount(radius + tolerance, tolerance);
}

/** Points at even angles on an ellipse about the origin, from +x. */
export function ellipseRing(count: number, rx: number, ry: number): Ring {
  if (count > MAX_VERTICES) throw tooManyVertices('The shape');
  const ring: Ring = [];
  for (let i = 0; i < count; i++) {
    // The lower half takes negative angles, so that it mirrors the upper one exactly.
    const { cos, sin } = cosSin(2 * Math.PI * ((2 * i > count ? i - count : i) / count));
    ring.push(rx * cos + 0, ry * sin + 0);
  }
  return ring;
}

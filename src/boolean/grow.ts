// Sweeps a disc along an outline, within the limits.
import { DEFAULT_SAG } from '../geometry/outlines.js';
import type { Placed } from '../geometry/placed.js';
import { tooManyVertices } from '../geometry/ring.js';
import { angleOf } from '../math/portable.js';
import { COPLANAR_ANGLE, MAX_VERTICES } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { convolveLines, convolveSolid } from './convolve.js';
import { DiscPen, type DiscStyle, type Pen } from './pens.js';

/** A shape's core, grown by a disc. To shrink a solid, grow its negation. */
export function grownBy(solid: Placed, style: DiscStyle): Placed {
  return sweepDisc(solid, style, convolveSolid);
}

/** Likewise for lines, which are given as rings that go there and back. */
export function strokedBy(lines: Placed, style: DiscStyle): Placed {
  return sweepDisc(lines, style, convolveLines);
}

function sweepDisc(shape: Placed, style: DiscStyle, convolve: (shape: Placed, pen: Pen) => Placed): Placed {
  const pen = new DiscPen(style);
  const hasArcs = [style.join, ...(style.caps?.values() ?? [])].some(
    (join) => join === 'chords' || join === 'tangents',
  );
  // Many arcs may be hidden. So if they could pass the limit, a coarse result tells how much of them is not.
  const coarse = DEFAULT_SAG * style.radius;
  if (hasArcs && style.tolerance < coarse && (Math.PI * shape.figure.edgeCount) / pen.step > MAX_VERTICES) {
    const rough = new DiscPen({ ...style, tolerance: coarse });
    if (turningOfArcs(convolve(shape, rough), rough.step) / pen.step > MAX_VERTICES)
      throw tooManyVertices('The result');
  }
  return convolve(shape, pen);
}

/** The sum of the turns at the corners that jut out by no more than a step of an arc, in radians. */
function turningOfArcs({ figure, isInverted }: Placed, step: number): number {
  let sum = 0;
  for (let index = 0; index < figure.edgeCount; index++) {
    const before = Vec2.from(figure.normalAt(index));
    const after = figure.normalAt(figure.nextEdge(index));
    const turn = angleOf(before.dot(after), isInverted ? -before.cross(after) : before.cross(after));
    if (turn > 0 && turn <= step + COPLANAR_ANGLE) sum += turn;
  }
  return sum;
}

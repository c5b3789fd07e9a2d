import { STRIDE } from './convex-piece.js';
import type { Figure } from './figure.js';
import { determinantOf, type LinearMap } from './linear-map.js';
import type { PartSet } from './part-set.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

export interface Measures {
  readonly area: number;
  readonly centroidX: number;
  readonly centroidY: number;
}

function mapped({ area, centroidX, centroidY }: Measures, map: LinearMap): Measures {
  const x = centroidX - map.originX;
  const y = centroidY - map.originY;
  return {
    area: area * Math.abs(determinantOf(map)),
    centroidX: map.a * x + map.c * y,
    centroidY: map.b * x + map.d * y,
  };
}

/** Measures what a figure's rings enclose. */
export function measure(figure: Figure): Measures {
  const { edges, minX, minY, maxX, maxY, source, map, partSet } = figure;
  if (partSet) return measureParts(partSet);
  if (source && map) return mapped(source.measures, map);
  // Sums are taken about the middle, where the products are small and a symmetric shape's cancel.
  const middleX = (minX + maxX) / 2;
  const middleY = (minY + maxY) / 2;
  let twiceArea = 0;
  let momentX = 0;
  let momentY = 0;
  for (let ring = 0, start = 0; start < edges.length; ring++) {
    const end = figure.endOfRing(ring) * STEP;
    for (let i = start; i < end; i += STEP) {
      const next = i + STEP < end ? i + STEP : start;
      const x0 = edges[i] - middleX;
      const y0 = edges[i + 1] - middleY;
      const x1 = edges[next] - middleX;
      const y1 = edges[next + 1] - middleY;
      const cross = x0 * y1 - x1 * y0;
      twiceArea += cross;
      momentX += (x0 + x1) * cross;
      momentY += (y0 + y1) * cross;
    }
    start = end;
  }
  const centroidX = middleX + momentX / (3 * twiceArea);
  const centroidY = middleY + momentY / (3 * twiceArea);
  // A needle's area can be lost in rounding, and its centroid with it.
  const isSound = centroidX >= minX && centroidX <= maxX && centroidY >= minY && centroidY <= maxY;
  const area = Math.abs(twiceArea) / 2;
  return isSound ? { area, centroidX, centroidY } : { area, centroidX: middleX, centroidY: middleY };
}

/** Each part counts in full, even where it overlaps another. */
function measureParts({ parts, minX, minY, maxX, maxY }: PartSet): Measures {
  const middleX = (minX + maxX) / 2;
  const middleY = (minY + maxY) / 2;
  let [area, momentX, momentY] = [0, 0, 0];
  for (const { figure, offsetX, offsetY } of parts) {
    const weight = grownAreaOf(figure);
    area += weight;
    momentX += weight * (figure.measures.centroidX + offsetX - middleX);
    momentY += weight * (figure.measures.centroidY + offsetY - middleY);
  }
  // The areas of needles can be lost in rounding.
  return { area, centroidX: middleX + (momentX / area || 0), centroidY: middleY + (momentY / area || 0) };
}

/** The area of a figure with its radius. It is exact for a convex core. */
function grownAreaOf(figure: Figure): number {
  const { radius } = figure;
  return figure.measures.area + (radius > 0 ? (perimeterOf(figure) + Math.PI * radius) * radius : 0);
}

export function perimeterOf(figure: Figure): number {
  let perimeter = 0;
  for (let index = 0; index < figure.edgeCount; index++) perimeter += figure.lengthOfEdge(index);
  return perimeter;
}

/** Four times the area over the perimeter: the side of a square, the diameter of a circle, and twice the width of a strip. A compound is as thick as its thinnest part. */
export function thicknessOf(figure: Figure): number {
  const { radius, partSet } = figure;
  if (partSet)
    return (
      partSet.parts.reduce((least, part) => Math.min(least, thicknessOf(part.figure)), Infinity) + 2 * radius
    );
  return (4 * grownAreaOf(figure)) / (perimeterOf(figure) + 2 * Math.PI * radius);
}

/** Half the width plus half the height of a figure's box, its radius included. */
export function extentOf({ minX, minY, maxX, maxY, radius }: Figure): number {
  return (maxX - minX + maxY - minY) / 2 + 2 * radius;
}

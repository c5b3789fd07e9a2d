// Triangles between the vertices of a long outline are needles, whose boxes defeat an index. Extra
// (Steiner) points, closer together toward the outline, keep them fat. They come from a quadtree.
import type { Box } from '../../math/bounds.js';
import type { XY } from '../../math/vec2.js';

/** A cell with more vertices than this is split. */
const CELL_CAPACITY = 24;
/** Vertices that this many splits do not part are as good as one point. */
const MAX_DEPTH = 40;

export interface InsertionPlan {
  readonly steinerPoints: XY[];
  /** The indices of the vertices, cell by cell, so that each lies near the one before. */
  readonly order: number[];
}

export function planInsertion(vertices: readonly XY[], frame: Box): InsertionPlan {
  const plan: InsertionPlan = { steinerPoints: [], order: [] };
  const split = (indices: number[], x: number, y: number, half: number, depth: number): void => {
    if (indices.length <= CELL_CAPACITY || depth === MAX_DEPTH) {
      for (const index of indices) plan.order.push(index);
      return;
    }
    if (x > frame.minX && x < frame.maxX && y > frame.minY && y < frame.maxY)
      plan.steinerPoints.push({ x, y });
    const quadrants: number[][] = [[], [], [], []];
    for (const index of indices)
      quadrants[+(vertices[index].x > x) + 2 * +(vertices[index].y > y)].push(index);
    quadrants.forEach((quadrant, i) => {
      split(quadrant, x + (i & 1 ? half : -half) / 2, y + (i & 2 ? half : -half) / 2, half / 2, depth + 1);
    });
  };
  // The root is off centre by odd amounts, so that its points seldom fall on the edges of a regular shape.
  const size = Math.max(frame.maxX - frame.minX, frame.maxY - frame.minY);
  const x = (frame.minX + frame.maxX) / 2 + size / 31;
  const y = (frame.minY + frame.maxY) / 2 + size / 43;
  split(
    vertices.map((_, index) => index),
    x,
    y,
    size / 2,
    0,
  );
  return plan;
}

/**
 * Points that divide the longest edge, as under a thin strip of terrain, where every vertex above would
 * otherwise be joined to one of its two ends. Only on a level or upright edge are such points exact.
 */
export function pointsAlong(start: XY, end: XY, vertexCount: number): XY[] {
  if (start.x !== end.x && start.y !== end.y) return [];
  const parts = Math.ceil(vertexCount / CELL_CAPACITY);
  return Array.from({ length: parts - 1 }, (_, i) => ({
    x: start.x + ((i + 1) / parts) * (end.x - start.x),
    y: start.y + ((i + 1) / parts) * (end.y - start.y),
  }));
}

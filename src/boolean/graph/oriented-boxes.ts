// The upright boxes of long slanted edges overlap, however far apart the edges lie, as in a comb that is turned.
// A box that is turned along with them does not.
import { lengthOf } from '../../math/portable.js';
import { END, type Lines } from './lines.js';

/** For each box: its centre, its unit axis, and half its size along that axis and across it. */
const STEP = 6;

/** A turned box for each node of a tree whose leaves are single edges. */
export class OrientedBoxes {
  private readonly boxes: Float64Array;

  constructor(links: Int32Array, lines: Lines) {
    this.boxes = new Float64Array(STEP * links.length);
    for (let node = links.length - 1; node >= 0; node--) {
      if (links[node] < 0) this.fitEdge(STEP * node, lines, ~links[node]);
      else this.fitChildren(STEP * node, STEP * links[node], STEP * (links[node] + 1));
    }
  }

  /** Whether a side of one box shows that the other is further away than a margin. */
  areApart(first: number, second: number, margin: number): boolean {
    return (
      this.gapAcross(STEP * first, STEP * second) > 2 * margin ||
      this.gapAcross(STEP * second, STEP * first) > 2 * margin
    );
  }

  /** The greatest x, up to a point's own, at which the level line through the point may lie in a box. It is `-Infinity` if there is none. */
  rightmostAt(node: number, x: number, y: number, margin: number): number {
    const { boxes } = this;
    const at = STEP * node;
    // The unit normal of the box's long sides, which points toward +x.
    const nx = Math.abs(boxes[at + 3]);
    const ny = boxes[at + 3] < 0 ? boxes[at + 2] : -boxes[at + 2];
    const height = (x - boxes[at]) * nx + (y - boxes[at + 1]) * ny;
    const reach = boxes[at + 5] + margin;
    return height < -reach ? -Infinity : height <= reach ? x : x - (height - reach) / nx;
  }

  private gapAcross(a: number, b: number): number {
    const { boxes } = this;
    const nx = -boxes[a + 3];
    const ny = boxes[a + 2];
    const between = (boxes[b] - boxes[a]) * nx + (boxes[b + 1] - boxes[a + 1]) * ny;
    return Math.abs(between) - boxes[a + 5] - this.reachOf(b, nx, ny);
  }

  /** How far from its centre a box reaches along a unit direction. */
  private reachOf(at: number, x: number, y: number): number {
    const { boxes } = this;
    const along = Math.abs(boxes[at + 2] * x + boxes[at + 3] * y);
    return boxes[at + 4] * along + boxes[at + 5] * Math.abs(boxes[at + 2] * y - boxes[at + 3] * x);
  }

  private fitEdge(at: number, { x, y, group }: Lines, edge: number): void {
    const { boxes } = this;
    const end = group[edge] === END ? edge : edge + 1;
    const length = lengthOf(x[end] - x[edge], y[end] - y[edge]);
    boxes[at] = (x[edge] + x[end]) / 2;
    boxes[at + 1] = (y[edge] + y[end]) / 2;
    boxes[at + 2] = length > 0 ? (x[end] - x[edge]) / length : 1;
    boxes[at + 3] = length > 0 ? (y[end] - y[edge]) / length : 0;
    boxes[at + 4] = length / 2;
  }

  /** The box takes the axis of its longer child. */
  private fitChildren(at: number, first: number, second: number): void {
    const { boxes } = this;
    const a = boxes[first + 4] >= boxes[second + 4] ? first : second;
    const b = first + second - a;
    boxes.copyWithin(at, a, a + STEP);
    for (let side = 0; side < 2; side++) {
      const x = side === 0 ? boxes[a + 2] : -boxes[a + 3];
      const y = side === 0 ? boxes[a + 3] : boxes[a + 2];
      const middle = (boxes[b] - boxes[a]) * x + (boxes[b + 1] - boxes[a + 1]) * y;
      const reach = this.reachOf(b, x, y);
      const least = Math.min(-boxes[a + 4 + side], middle - reach);
      const most = Math.max(boxes[a + 4 + side], middle + reach);
      boxes[at] += (x * (least + most)) / 2;
      boxes[at + 1] += (y * (least + most)) / 2;
      // The centre is rounded, so the box grows by as much.
      boxes[at + 4 + side] =
        (most - least) / 2 + Number.EPSILON * (Math.abs(boxes[at]) + Math.abs(boxes[at + 1]));
    }
  }
}

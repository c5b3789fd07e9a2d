import { columns } from '../../math/doubles.js';
import type { Crowd } from './crowd.js';
import type { Members } from './relax.js';

/** For each body of a crowd, a disc of positions that it is expected to stay in during a substep. The pairs that could overlap follow from those. */
export class Leeways {
  private readonly crowd: Crowd;
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  private readonly radius: Float64Array;
  /** Anywhere in its disc, a body's shape lies within this distance of the middle of its box. */
  private readonly reach: Float64Array;
  /** For each body, the box that holds its shape anywhere in its disc. */
  readonly boxes: Float64Array;

  constructor(crowd: Crowd) {
    this.crowd = crowd;
    [this.x, this.y, this.radius, this.reach] = columns(4, crowd.count);
    this.boxes = new Float64Array(4 * crowd.count);
  }

  /** Sets a body's disc to hold a move from where it really is, and its slack. The disc holds any slide of that move along walls too. */
  fit(i: number, dx: number, dy: number): void {
    const { boxes, crowd } = this;
    const { minX, minY, maxX, maxY, radius } = crowd.figures[i];
    const x = (this.x[i] = crowd.realX[i] + dx / 2);
    const y = (this.y[i] = crowd.realY[i] + dy / 2);
    const margin = radius + (this.radius[i] = Math.sqrt(dx * dx + dy * dy) / 2 + crowd.slack[i]);
    this.reach[i] = margin + Math.sqrt((maxX - minX) * (maxX - minX) + (maxY - minY) * (maxY - minY)) / 2;
    boxes[4 * i] = x + minX - margin;
    boxes[4 * i + 1] = y + minY - margin;
    boxes[4 * i + 2] = x + maxX + margin;
    boxes[4 * i + 3] = y + maxY + margin;
  }

  /** Whether a position lies in a body's disc. */
  holds(i: number, x: number, y: number): boolean {
    const dx = x - this.x[i];
    const dy = y - this.y[i];
    return dx * dx + dy * dy <= this.radius[i] * this.radius[i];
  }

  /** The pairs of bodies that could overlap, and that push each other, as a flat list. */
  pairsOf(members: Members): Int32Array {
    const { crowd, boxes, reach } = this;
    const pairs = members.pairsAmong(this);
    let size = 0;
    for (let at = 0; at < pairs.length; at += 2) {
      const a = (pairs[size] = pairs[at]);
      const b = (pairs[size + 1] = pairs[at + 1]);
      // Of the pairs of round bodies whose boxes overlap, about a third cannot reach each other.
      const dx = (boxes[4 * a] + boxes[4 * a + 2] - boxes[4 * b] - boxes[4 * b + 2]) / 2;
      const dy = (boxes[4 * a + 1] + boxes[4 * a + 3] - boxes[4 * b + 1] - boxes[4 * b + 3]) / 2;
      const mayMeet = +(dx * dx + dy * dy < (reach[a] + reach[b]) * (reach[a] + reach[b]));
      size += 2 * (crowd.collides ? +(mayMeet === 1 && crowd.collides(a, b)) : mayMeet);
    }
    return pairs.subarray(0, size);
  }
}

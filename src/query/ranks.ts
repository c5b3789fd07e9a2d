// The three ways in which probes rank a box of translations.

/** How far a point lies outside a box, along the worse axis. Negative inside. */
export function distanceOutside(
  x: number,
  y: number,
  minX: number,
  minY: number,
  maxX: number,
  maxY: number,
): number {
  // Measured from the middle, and the greater picked by sums, which takes no branch to predict.
  const alongX = Math.abs(minX - x + (maxX - x)) - (maxX - minX);
  const alongY = Math.abs(minY - y + (maxY - y)) - (maxY - minY);
  return (alongX + alongY + Math.abs(alongX - alongY)) / 4;
}

/** The straight distance from the origin to a box. */
export function distanceTo(minX: number, minY: number, maxX: number, maxY: number): number {
  const x = Math.max(minX, -maxX, 0);
  const y = Math.max(minY, -maxY, 0);
  return Math.sqrt(x * x + y * y);
}

/** Ranks a box by when a ray first comes within `margin` of it, in multiples of (dx, dy). */
export class Ray {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  private readonly margin: number;

  constructor(x: number, y: number, dx: number, dy: number, margin: number) {
    this.x = x;
    this.y = y;
    this.dx = dx;
    this.dy = dy;
    this.margin = margin;
  }

  rank(minX: number, minY: number, maxX: number, maxY: number): number {
    const { x, y, dx, dy, margin } = this;
    const left = minX - x - margin;
    const right = maxX - x + margin;
    const bottom = minY - y - margin;
    const top = maxY - y + margin;
    // A box around the start needs no division, and a short move meets little else.
    if (left <= 0 && right >= 0 && bottom <= 0 && top >= 0) return 0;
    let enter = 0;
    let leave = Infinity;
    if (dx !== 0) {
      enter = Math.max(enter, (dx > 0 ? left : right) / dx);
      leave = (dx > 0 ? right : left) / dx;
    } else if (left > 0 || right < 0) return Infinity;
    if (dy !== 0) {
      enter = Math.max(enter, (dy > 0 ? bottom : top) / dy);
      leave = Math.min(leave, (dy > 0 ? top : bottom) / dy);
    } else if (bottom > 0 || top < 0) return Infinity;
    return enter <= leave ? enter : Infinity;
  }
}

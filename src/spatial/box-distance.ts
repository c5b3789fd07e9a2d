// The three ways in which searches bound a box of translations.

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

/** When a ray from the origin first reaches a box, in multiples of (dx, dy). */
export function timeToBox(
  dx: number,
  dy: number,
  minX: number,
  minY: number,
  maxX: number,
  maxY: number,
): number {
  // A box around the start needs no division, and a short move meets little else.
  if (minX <= 0 && maxX >= 0 && minY <= 0 && maxY >= 0) return 0;
  const enter = Math.max(0, timeToSpan(dx, minX, maxX), timeToSpan(dy, minY, maxY));
  const leave = -Math.max(timeToSpan(-dx, minX, maxX), timeToSpan(-dy, minY, maxY));
  return enter <= leave ? enter : Infinity;
}

/** Likewise on one axis, where it may be in the past. */
function timeToSpan(speed: number, min: number, max: number): number {
  if (speed !== 0) return (speed > 0 ? min : max) / speed;
  return min > 0 || max < 0 ? Infinity : -Infinity;
}

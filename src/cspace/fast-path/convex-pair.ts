// The hot path: two convex shapes, in one walk round both fans of normals, O(n + m).
import { STRIDE } from '../../geometry/convex-piece.js';
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { winsTie } from '../../math/ties.js';
import { MAX_NOISE, PARALLEL_ANGLE, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { pickFace } from '../face-rule.js';
import { depthBehind, nearestFace } from '../obstacle/grown-polygon.js';
import { minkowskiSides } from '../obstacle/minkowski.js';
import { PiecePair } from '../piece-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const PARALLEL = PARALLEL_ANGLE;
const TOUCH = TOUCH_DISTANCE;
const NOISE = MAX_NOISE;

/** A way for the subject to go. */
export interface Push {
  readonly depth: number;
  readonly normal: Vec2;
}

/** Beyond this ratio of edge counts, the larger shape's index beats a walk round it. */
const LOPSIDED = 16;

/** Whether the boxes show that a subject is clear of a collider. */
export function isFarFrom(subject: Placed, collider: Placed): boolean {
  const a = subject.figure;
  const b = collider.figure;
  const x = collider.offsetX - subject.offsetX;
  const y = collider.offsetY - subject.offsetY;
  const radius = a.radius + b.radius;
  return (
    (b.minX + x >= a.maxX + radius ||
      b.maxX + x <= a.minX - radius ||
      b.minY + y >= a.maxY + radius ||
      b.maxY + y <= a.minY - radius) &&
    !collider.isInverted
  );
}

export function isConvexPair(subject: Placed, collider: Placed): boolean {
  const a = subject.figure;
  const b = collider.figure;
  if (!a.isConvex || !b.isConvex || collider.isInverted) return false;
  return (
    (a.isWhole && b.isWhole) ||
    (a.edges.length < LOPSIDED * b.edges.length && b.edges.length < LOPSIDED * a.edges.length)
  );
}

/**
 * The shallowest face of the cores of a convex pair, or `null` if any face clears, radii and all. With
 * `colliderFacesOnly`, the subject's faces can still clear, but do not compete, and the depth includes its radius.
 *
 * It is the walk of `minkowskiSides`, but stores nothing. A call within the loop would make V8 check
 * both arrays again on each turn, so a tie is only noticed here, and settled afterward.
 */
export function shallowestFace(subject: Placed, collider: Placed, colliderFacesOnly: boolean): Push | null {
  const a = subject.figure.edges;
  const b = collider.figure.edges;
  const x = collider.offsetX - subject.offsetX;
  const y = collider.offsetY - subject.offsetY;
  const minDepth = TOUCH - (subject.figure.radius + collider.figure.radius);

  let least = Infinity;
  let runnerUp = Infinity;
  let bestX = 0;
  let bestY = 0;
  let nx = 1;
  let ny = 0;
  // The subject's normals are negated, so its fan starts in the west.
  for (let i = subject.figure.west, j = collider.figure.east, left = a.length + b.length; left > 0;) {
    const ax = -a[i + 2];
    const ay = -a[i + 3];
    const bx = b[j + 2];
    const by = b[j + 3];
    const cornerX = b[j] - a[i] + x;
    const cornerY = b[j + 1] - a[i + 1] + y;
    let turn = bx * ay - by * ax;
    if (Math.abs(turn) <= PARALLEL) turn = ax * bx + ay * by > 0 ? 0 : bx * nx + by * ny > 0 ? 1 : -1;
    nx = ax;
    ny = ay;
    if (turn >= 0) {
      nx = bx;
      ny = by;
      left -= STEP;
      j = j + STEP === b.length ? 0 : j + STEP;
    }
    if (turn <= 0) {
      left -= STEP;
      i = i + STEP === a.length ? 0 : i + STEP;
    }
    const depth = cornerX * nx + cornerY * ny;
    if (depth > least + NOISE) continue;
    if (depth < minDepth) return null;
    if (turn < 0 && colliderFacesOnly) continue;
    runnerUp = Math.max(depth, least);
    if (depth < least) {
      least = depth;
      bestX = nx;
      bestY = ny;
    }
  }
  if (runnerUp - least <= NOISE) return settleTie(subject, collider, colliderFacesOnly);
  return { depth: colliderFacesOnly ? least + subject.figure.radius : least, normal: new Vec2(bestX, bestY) };
}

/** `shallowestFace` where two faces are all but as shallow. Within the rounding noise, the tie rule decides. */
function settleTie(subject: Placed, collider: Placed, colliderFacesOnly: boolean): Push {
  if (colliderFacesOnly) return pickFace(subject, collider);
  const sides = minkowskiSides(PiecePair.ofWhole(subject, collider), null) ?? [];
  const noise = noiseOf(subject);
  let best = 0;
  for (let at = STEP; at < sides.length; at += STEP) {
    const deeperBy = depthBehind(sides, at, 0, 0) - depthBehind(sides, best, 0, 0);
    const wins =
      Math.abs(deeperBy) > noise
        ? deeperBy < 0
        : winsTie(sides[at + 2], sides[at + 3], sides[best + 2], sides[best + 3]);
    if (wins) best = at;
  }
  return { depth: depthBehind(sides, best, 0, 0), normal: new Vec2(sides[best + 2], sides[best + 3]) };
}

/** The shortest way out for a convex pair, or `null` if it is clear. */
export function convexPush(subject: Placed, collider: Placed): Push | null {
  return subject.figure.radius + collider.figure.radius === 0
    ? shallowestFace(subject, collider, false)
    : roundPush(subject, collider);
}

function roundPush(subject: Placed, collider: Placed): Push | null {
  const radius = subject.figure.radius + collider.figure.radius;
  const face = shallowestFace(subject, collider, false);
  if (!face) return null;
  if (face.depth >= 0) return { depth: face.depth + radius, normal: face.normal };
  const { nx, ny, depth } = nearestFace(
    minkowskiSides(PiecePair.ofWhole(subject, collider), null) ?? [],
    radius,
    0,
    0,
  );
  return depth < TOUCH ? null : { depth, normal: new Vec2(nx, ny) };
}

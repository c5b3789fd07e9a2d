// Steps. A *riser* is whatever is too steep to walk on between two *treads*, which are not.
//
// A body climbs a riser by following it up, at no more than its own speed along x. A box goes straight
// up an upright one. A ball rolls over its corner, and a box up its bevel, for as many steps as that
// takes, and meanwhile they stand on it. Heights are those of the points touched on the solid, so a
// stair is the same stair for every body.
import { NO_EDGE } from '../../cspace/closest-points.js';
import { exposedFaces } from '../../cspace/contact/exposed.js';
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import type { Impact } from '../../cspace/impact.js';
import { boxOf, vertexOf } from '../../geometry/placed.js';
import {
  COPLANAR_ANGLE,
  CORNER_RADIUS,
  QUANTUM,
  SLOPE_SLOP,
  TOEHOLD,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { raycast } from '../../query/raycast.js';
import { type Body, MAX_LEGS } from '../body.js';
import { cutAtX, type Leg, legAlong, take } from '../leg.js';
import { downwardLeg, lowestLeg, type WalkSettings } from './ground.js';

/** A stair is traced through no more treads than this. */
const MAX_TREADS = 256;

/** The surface straight below a point, within `depth`. */
function surfaceBelow({ context }: Body, x: number, y: number, depth: number): Impact | null {
  const impact = raycast(context.walls, new Vec2(x, y), new Vec2(0, -context.up), depth);
  return impact?.startsInside ? null : impact;
}

/** The corner of a tread that a steep contact is on, or `null`. `side` is the sign of x that leads up the step. */
function treadAt(
  body: Body,
  manifold: ContactManifold,
  side: number,
  { slopes }: WalkSettings,
): { point: Vec2; normal: Vec2 } | null {
  const { start, end } = manifold.segment;
  const point = start.y * slopes.up > end.y * slopes.up ? start : end;
  const leeway = TOEHOLD * (1 + slopes.gradient);
  const normal = surfaceBelow(
    body,
    point.x + side * TOEHOLD,
    point.y + slopes.up * leeway,
    2 * leeway,
  )?.normal;
  return normal && slopes.isWalkable({ nx: normal.x, ny: normal.y }) ? { point, normal } : null;
}

/** Whether the ground leads down from the top of a step to the height `base`, with no riser above `maxRise`. */
function isStair(
  body: Body,
  top: Vec2,
  base: number,
  side: number,
  maxRise: number,
  { slopes }: WalkSettings,
): boolean {
  const { up } = slopes;
  const { minX, maxX } = boxOf(body.subject);
  // A round body at the foot of a steep stair first touches a tread that is several steps up.
  let [point, tread] = [top, up * top.y];
  for (let count = 0; tread - base > maxRise + TOUCH_DISTANCE; count++) {
    if (count === MAX_TREADS || Math.abs(point.x - top.x) > maxX - minX) return false;
    const below = surfaceBelow(
      body,
      point.x - side * TOEHOLD,
      point.y + up * TOEHOLD * (1 + slopes.gradient),
      maxRise + CORNER_RADIUS,
    );
    if (!below?.edge || below.edge.index === NO_EDGE || tread - up * below.point.y > maxRise + TOUCH_DISTANCE)
      return false;
    const { collider, index } = below.edge;
    const [start, end] = [vertexOf(collider, index), vertexOf(collider, collider.figure.nextEdge(index))];
    point = start.x * side < end.x * side ? start : end;
    if (slopes.isWalkable({ nx: below.normal.x, ny: below.normal.y })) tread = up * point.y;
  }
  return true;
}

/** The least steep way up the faces that stand against `side`, by `rise`, but by no more than `run` along x. */
function upwardLeg(
  body: Body,
  side: number,
  rise: number,
  run: number,
  { slopes }: WalkSettings,
): Leg | null {
  const { up } = slopes;
  let [best, flattest]: [Leg | null, number] = [null, -Infinity];
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      /** How far it goes along `side` for each unit that it rises. */
      const lean = (-face.ny * up) / (face.nx * side);
      if (face.nx * side >= 0 || slopes.isWalkable(face) || lean < -SLOPE_SLOP || lean <= flattest) continue;
      const isCutShort = lean * rise > run;
      const height = isCutShort ? run / lean : rise;
      const rules = { measure: isCutShort ? 'x' : 'y', endsWithFace: true, stops: slopes.limits } as const;
      const leg = legAlong(body, manifold, face, side * lean * height, up * height, rules);
      if (leg) [best, flattest] = [leg.arc ? cutAtX(leg, body.x + side * run) : leg, lean];
    }
  }
  return best;
}

/** Whether a body that has climbed to here can walk on, and then stands. */
function isOverTheTop(body: Body, side: number, walking: WalkSettings): boolean {
  const leg = lowestLeg(body, side * TOEHOLD, walking);
  return leg !== null && body.probe(() => take(body, leg) > 0 && body.floor !== null);
}

/** The top of the riser that stands against `side`, if the body could follow it up within `maxRise`. */
function topOfRiser(body: Body, side: number, maxRise: number, walking: WalkSettings): Vec2 | null {
  const { up } = walking.slopes;
  const ceiling = up * body.y + maxRise + QUANTUM;
  return body.probe(() => {
    for (let count = 0; count < MAX_LEGS; count++) {
      const against = body.manifolds.filter(({ faces }) =>
        faces.some((face) => face.nx * side < -COPLANAR_ANGLE),
      );
      if (isOverTheTop(body, side, walking)) {
        // In an opening of just its height it touches a ceiling too, which is no part of the step.
        const below = against.filter(({ faces }) => faces.every(({ ny }) => ny * up >= -COPLANAR_ANGLE));
        return highestOf(
          below.map(({ point }) => point),
          up,
        );
      }
      const risers = against.filter(({ faces }) => !faces.some((face) => walking.slopes.isWalkable(face)));
      const tread = highestOf(
        risers.flatMap((manifold) => treadAt(body, manifold, side, walking)?.point ?? []),
        up,
      );
      // The corner that it stands on is no top if something else is in the way.
      const leg = upwardLeg(body, side, ceiling - up * body.y, Infinity, walking);
      if (
        tread &&
        leg &&
        risers.every(
          ({ segment }) => Math.min(up * segment.start.y, up * segment.end.y) <= up * tread.y + QUANTUM,
        )
      )
        return tread;
      if (!leg || ceiling - up * body.y <= body.noise || take(body, leg) === 0) return null;
    }
    return null;
  });
}

function highestOf(points: Vec2[], up: number): Vec2 | null {
  return points.reduce<Vec2 | null>(
    (best, point) => (best && up * best.y >= up * point.y ? best : point),
    null,
  );
}

/** The height of the lowest point that holds the body up: of its floors, if it has any. */
function heightOfFooting(body: Body, { slopes }: WalkSettings): number {
  const supports = body.manifolds.filter((manifold) => manifold.blocks(0, -slopes.up, COPLANAR_ANGLE));
  const floors = supports.filter(({ faces }) => faces.some((face) => slopes.isWalkable(face)));
  return Math.min(...(floors.length > 0 ? floors : supports).map(({ point }) => slopes.up * point.y));
}

/** Climbs the step that is in the way of `dx`, as far as that takes it, and says whether it got anywhere. */
export function climbStep(body: Body, dx: number, walking: WalkSettings): boolean {
  const {
    stepHeight,
    slopes: { up },
  } = walking;
  // So short a move would end on the very corner, where rounding decides whether the body stands.
  if (Math.abs(dx) <= QUANTUM) return false;
  const side = Math.sign(dx);
  const top = topOfRiser(body, side, stepHeight, walking);
  if (!top || !isStair(body, top, heightOfFooting(body, walking), side, stepHeight, walking)) return false;

  const [start, goal, ceiling] = [body.x, body.x + dx, up * body.y + stepHeight + QUANTUM];
  return body.tries(() => {
    for (let count = 0; count < MAX_LEGS && side * (goal - body.x) > body.noise; count++) {
      // With too little of its move left to get a toehold, it climbs in the next step.
      if (count > 0 && isOverTheTop(body, side, walking))
        return side * (goal - body.x) > TOEHOLD || body.floor !== null;
      const leg = upwardLeg(body, side, ceiling - up * body.y, side * (goal - body.x), walking);
      if (!leg || ceiling - up * body.y <= body.noise || take(body, leg) === 0) break;
      // It has met the next riser, which is judged anew.
      if (
        side * (body.x - start) > body.noise &&
        body.manifolds.some(({ point }) => up * (point.y - top.y) > QUANTUM)
      )
        break;
    }
    return (
      side * (body.x - start) > body.noise &&
      (body.floor !== null || riserUnder(body, walking, false) !== null)
    );
  });
}

/** The height of the first tread that the body would slide down to from a riser, within `depth`. */
function baseOfRiser(
  body: Body,
  top: Vec2,
  side: number,
  depth: number,
  walking: WalkSettings,
): number | null {
  const { slopes } = walking;
  const { up } = slopes;
  const bottom = up * body.y - depth - QUANTUM;
  return body.probe(() => {
    for (let count = 0; count < MAX_LEGS; count++) {
      if (body.floor) return heightOfFooting(body, walking);
      const lower = body.manifolds.filter(({ point }) => up * (top.y - point.y) > QUANTUM);
      const corner = highestOf(
        lower.flatMap((manifold) => treadAt(body, manifold, side, walking)?.point ?? []),
        up,
      );
      if (corner && up * (top.y - corner.y) > QUANTUM) return up * corner.y;
      if (up * body.y - bottom <= body.noise) return null;
      const leg = downwardLeg(body, up * body.y - bottom, slopes);
      if (leg && take(body, leg) > 0) continue;
      // A round body that is wedged in a gap stands as low as its own feet.
      const { minY, maxY } = boxOf(body.here);
      return body.canStart(0, -up) ? null : Math.min(up * minY, up * maxY);
    }
    return null;
  });
}

/** A riser that a body stands on. On the corner of a tread, `normal` is that tread's. */
export interface Perch {
  readonly manifold: ContactManifold;
  readonly normal: Vec2;
}

/**
 * The riser that a body with no floor stands on, or `null` if it is on a mere steep face.
 *
 * @param isLanding - A body that falls onto a step stops on the corner of its tread, but not on its bevel.
 */
export function riserUnder(body: Body, walking: WalkSettings, isLanding: boolean): Perch | null {
  const {
    maxRiser,
    slopes: { up },
  } = walking;
  if (maxRiser === 0) return null;
  const { manifolds } = body;
  const supports = manifolds.filter(
    (manifold) =>
      manifold.blocks(0, -up, COPLANAR_ANGLE) &&
      exposedFaces(manifolds).some((one) => one.face === manifold.tightest),
  );
  for (const manifold of supports) {
    const { nx, ny } = manifold.tightest;
    const side = -Math.sign(nx);
    const tread = treadAt(body, manifold, side, walking);
    const top = tread?.point ?? (isLanding ? null : topOfRiser(body, side, maxRiser, walking));
    const base = top && baseOfRiser(body, top, side, maxRiser, walking);
    if (top && base !== null && isStair(body, top, base, side, maxRiser, walking))
      return { manifold, normal: tread?.normal ?? new Vec2(nx, ny) };
  }
  return null;
}

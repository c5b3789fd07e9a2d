// What a walking body stands on, and its ways along that.
import { HollowObstacle } from '../../cspace/obstacle/hollow.js';
import { QUANTUM, SLOPE_SLOP } from '../../math/tolerance.js';
import type { Body } from '../body.js';
import { type Leg, legAlong, straightLeg } from '../leg.js';
import type { SlopeClassifier } from '../slopes.js';

/** How a body takes the ground in one step. */
export interface WalkSettings {
  readonly slopes: SlopeClassifier;
  readonly stepHeight: number;
  /** How far it may follow the ground down. */
  readonly snap: number;
  /** The highest riser that it can stand on, going up or down. It is 0 unless `stepHeight` or `snap` was given. */
  readonly maxRiser: number;
  /** Whether `snap` was given, and so holds for each step of a stair. */
  readonly followsStairs: boolean;
}

/** The lowest way to go `dx` along x: level, or along a walkable face. */
export function lowestLeg(body: Body, dx: number, { slopes, snap }: WalkSettings): Leg | null {
  const { up } = slopes;
  let best = straightLeg(body, dx, 0);
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      const dy = (-face.nx / face.ny) * dx;
      if ((best && dy * up >= best.dy * up) || !slopes.isWalkable(face) || dy * up < -snap - QUANTUM)
        continue;
      const rules = { measure: 'x', endsWithFace: true, stops: slopes.limits } as const;
      const leg = legAlong(body, manifold, face, dx, dy, rules);
      // An arc gets steeper down a hill, and up the side of a bowl. But at its very end, a flat face may go on.
      const getsSteeper = manifold.obstacle instanceof HollowObstacle ? dy * up > 0 : dy * up < 0;
      const getsTooSteep = leg?.arc && getsSteeper && slopes.isAtLimit(face);
      if (leg && !getsTooSteep) best = leg;
    }
  }
  return best;
}

/** The way down a face that is too steep to stand on, by `distance` along y, or straight down if nothing is in the way. */
export function downwardLeg(body: Body, distance: number, slopes: SlopeClassifier): Leg | null {
  const dy = -slopes.up * distance;
  let best = straightLeg(body, 0, dy);
  for (const manifold of best ? [] : body.manifolds) {
    for (const face of manifold.faces) {
      const dx = (-face.ny / face.nx) * dy;
      if (
        slopes.isWalkable(face) ||
        !Number.isFinite(dx) ||
        face.ny * slopes.up < -SLOPE_SLOP ||
        (best && Math.abs(dx) >= Math.abs(best.dx))
      )
        continue;
      best =
        legAlong(body, manifold, face, dx, dy, { measure: 'y', endsWithFace: true, stops: slopes.limits }) ??
        best;
    }
  }
  return best;
}

// A platformer's move through the air, or on a ladder.
import type { Face } from '../../cspace/core.js';
import type { ContactManifold } from '../../cspace/manifold.js';
import { Vec2 } from '../../math/vec2.js';
import { type Body, MAX_LEGS } from '../body.js';
import { alongFace, longestSlide } from '../slide.js';
import { lowestTread, walk, type WalkSettings } from './walk.js';

/** Which parts of its velocity a body still has after a move. */
export interface Momentum {
  keepsX: boolean;
  keepsY: boolean;
}

/** What is left of a move that meets a face too steep to walk on. */
function offSteepFace(face: Face, dx: number, dy: number, up: number): Vec2 {
  const runsUphill = face.ny * up >= 0 && face.nx * dx < 0;
  if (!runsUphill) return alongFace(face, dx, dy);
  // Running into it neither lifts the body nor holds it up.
  return dy * up < 0 ? alongFace(face, 0, dy) : new Vec2((-face.ny / face.nx) * dy, dy);
}

/** The free move that is nearest to a blocked one, and the touch that it runs along. */
function deflect(
  body: Body,
  dx: number,
  dy: number,
  { slopes }: WalkSettings,
): { move: Vec2; manifold?: ContactManifold } | null {
  const { up } = slopes;
  const options: { move: Vec2; manifold?: ContactManifold }[] = [];
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      if (slopes.isWalkable(face) || face.nx * dx + face.ny * dy >= 0) continue;
      // Along an upright wall there is no need to stop at each tile.
      options.push({ move: offSteepFace(face, dx, dy, up), manifold: face.ny === 0 ? undefined : manifold });
    }
  }
  options.push({ move: new Vec2(0, dy) }, { move: longestSlide(body, 0, dy) ?? Vec2.ZERO });
  const highest = Math.max(0, dy * up) + body.noise;
  const free = options.filter(
    ({ move }) => move.length > body.noise && move.y * up <= highest && body.canStart(move.x, move.y),
  );
  return free.sort((a, b) => a.move.distanceTo([dx, dy]) - b.move.distanceTo([dx, dy])).at(0) ?? null;
}

/** Lets gravity act at the end of a walk, and says whether the body is still falling. */
export function fall(body: Body, dy: number, walking: WalkSettings): boolean {
  if (!walking.slopes.hasFloor(body.manifolds)) return fly(body, 0, dy, walking).keepsY;
  if (dy !== 0) body.press(0, dy);
  return false;
}

/** Moves by (dx, dy). A body that lands walks the rest of `dx`; one that bumps its head stops rising. */
export function fly(body: Body, dx: number, dy: number, walking: WalkSettings): Momentum {
  const { slopes } = walking;
  const momentum = { keepsX: true, keepsY: true };
  const goalX = body.x + dx;
  let restX = dx;
  let restY = dy;
  for (let leg = 0; leg < MAX_LEGS && Math.abs(restX) + Math.abs(restY) > body.noise; leg++) {
    let fraction: number;
    if (body.canStart(restX, restY)) {
      fraction = body.advance(restX, restY);
    } else {
      const isRising = restY * slopes.up > 0;
      const meetsFloor = body
        .press(restX, restY)
        .some(({ manifold }) =>
          manifold.faces.some((face) => slopes.isWalkable(face) && manifold.exposes(face, body.manifolds)),
        );
      if (isRising && slopes.hasCeiling(body.manifolds)) {
        momentum.keepsY = false;
        restY = 0;
        continue;
      }
      // A ledge that is met corner to corner takes it on, as does a ramp that rises faster than it.
      const tread = meetsFloor && Math.abs(restX) > body.noise ? lowestTread(body, restX, walking) : null;
      if (!isRising && (tread || slopes.hasFloor(body.manifolds))) {
        return { keepsX: walk(body, restX, walking) && momentum.keepsX, keepsY: false };
      }
      const way = tread?.manifold
        ? { move: new Vec2(restX, tread.dy), manifold: tread.manifold }
        : deflect(body, restX, restY, walking);
      if (!way) return { keepsX: false, keepsY: false };
      const { move, manifold } = way;
      if ((restX - move.x) * Math.sign(restX) > body.noise) momentum.keepsX = false;
      fraction = manifold ? body.advanceAlong(manifold, move.x, move.y) : body.advance(move.x, move.y);
    }
    // A steep face may have slid it past its goal, and it does not turn back for that.
    const toGoal = (goalX - body.x) * dx > 0 ? goalX - body.x : 0;
    restX = momentum.keepsX ? toGoal : restX * (1 - fraction);
    restY *= 1 - fraction;
  }
  return momentum;
}

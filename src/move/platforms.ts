// Moving items go first in a step. The scene has each where it ends, so it came from one step back.
import { manifoldsAt } from '../cspace/manifold.js';
import { minTranslation } from '../cspace/min-translation.js';
import { overlapsAny } from '../cspace/overlap-finder.js';
import { allOf, only, where } from '../cspace/solids.js';
import { boxOf, movedBy, type Placed, placed } from '../geometry/placed.js';
import { QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { sweep } from '../query/sweep.js';
import type { Polygon } from '../shape/polygon.js';
import { Body, MAX_LEGS } from './body.js';
import type { MoveContext } from './context.js';
import { longestSlide, slide } from './slide.js';
import type { SlopeClassifier } from './slopes.js';

export interface Platform {
  readonly id: number;
  readonly isWall: boolean;
  readonly before: Placed;
  readonly after: Placed;
  readonly shift: Vec2;
}

/** A body that is pinched may slip out by this many times the platforms' move. More is a crush. */
const SQUEEZE = 2;

/** The moving items that could reach a shape in a step, in the order of the scene. */
export function platformsNear(shape: Polygon, { world }: MoveContext, dt: number): Platform[] {
  const ids = world.movingIds();
  // One platform may carry the body toward another.
  const reach = QUANTUM + 2 * dt * ids.reduce((most, id) => Math.max(most, world.velocityOf(id).length), 0);
  const { minX, minY, maxX, maxY } = boxOf(shape, reach);
  return ids.flatMap((id) => {
    const { isWall, isOneWay } = world.traitsOf(id);
    const after = world.shapeOf(id);
    const box = boxOf(after);
    const isNear =
      after.isInverted || (box.minX <= maxX && box.maxX >= minX && box.minY <= maxY && box.maxY >= minY);
    if (!isNear || !(isWall || isOneWay) || dt === 0) return [];
    const shift = world.velocityOf(id).scale(dt);
    const before = placed(after.figure, after.offsetX - shift.x, after.offsetY - shift.y, after.isInverted);
    return { id, isWall, before, after, shift };
  });
}

/** The platform to ride: of those underfoot, the one that rises most, and then the first. */
function carrierOf(shape: Polygon, platforms: Platform[], slopes: SlopeClassifier): Platform | undefined {
  const underfoot = platforms.filter(({ before }) => slopes.hasFloor(manifoldsAt(shape, only(before), 0, 0)));
  return underfoot.sort((a, b) => (b.shift.y - a.shift.y) * slopes.up).at(0);
}

/** Pushes a body until it has come as far as `goal` along a normal, up and down slopes if need be. */
function shove(body: Body, normal: Vec2, goal: number): void {
  for (let leg = 0; leg < MAX_LEGS && goal - normal.dot(body) > body.noise; leg++) {
    const { x, y } = normal;
    const way = body.canStart(x, y) ? normal : longestSlide(body, x, y);
    if (!way || way.length * SQUEEZE < 1) return;
    const move = way.scale((goal - normal.dot(body)) / way.dot(normal));
    body.advance(move.x, move.y);
  }
}

/** The shape after the platforms have carried and pushed it, and whether they crush it. */
export function ride(
  given: Polygon,
  wasTrapped: boolean,
  near: Platform[],
  context: MoveContext,
  slopes: SlopeClassifier,
): { shape: Polygon; isCrushed: boolean } {
  const { up } = slopes;
  const ignored = near.map(({ id }) => id);
  const stillWalls = where(context.walls, (id) => !ignored.includes(id));
  const squeeze = SQUEEZE * near.reduce((most, { shift }) => Math.max(most, shift.length), 0);

  const movingWalls = allOf(
    near.filter((platform) => platform.isWall).map(({ id, before }) => only(before, id)),
  );
  const wallsBefore = allOf([stillWalls, movingWalls]);
  // A crush goes on until the platform lets go: the shortest way out would lead through something.
  const way =
    wasTrapped && overlapsAny(given, movingWalls) ? 'trapped' : minTranslation(given, wallsBefore, up);
  if (way === 'trapped') return { shape: given, isCrushed: overlapsAny(given, context.walls) };
  const shape = way ? given.translate(way.vector) : given;

  const platforms = near.filter(
    ({ id, isWall: isSolid, before }) => isSolid || context.isFloorFor(shape, id, before),
  );
  const body = new Body({ subject: shape, context, margin: 0, ignored }, 0, 0);
  const carrier = carrierOf(shape, platforms, slopes);
  if (carrier) slide(body, carrier.shift.x, carrier.shift.y, () => 'slide');

  let wasOverrun = false;
  const pushes: Vec2[] = [];
  for (const { id, isWall: isSolid, before, after, shift } of platforms) {
    const approach = new Vec2(body.x - shift.x, body.y - shift.y);
    const impact = sweep(shape, only(before), approach);
    if (!impact || impact.startsInside || !(isSolid || impact.normal.y * up > 0)) continue;
    const { normal, point, time } = impact;
    const goal = normal.dot(body) - normal.dot(approach) * (1 - time);
    pushes.push(normal);
    context.report(id, normal, point.add(shift.scale(time)));
    shove(body, normal, goal);
    // A fast platform may pass right over a body that is pinned, and end beyond it.
    const isPinned = isSolid && goal - normal.dot(body) >= TOUCH_DISTANCE;
    if (isPinned && sweep(movedBy(shape, body.x, body.y), only(after), shift)?.startsInside === false)
      wasOverrun = true;
  }
  const pushed = body.placing(shape);
  const slip = minTranslation(pushed, context.walls, up, squeeze);
  if (!slip) return { shape: pushed, isCrushed: wasOverrun };
  const leadsThrough = (vector: Vec2): boolean =>
    pushes.some((normal) => normal.dot(vector) < -TOUCH_DISTANCE) ||
    sweep(pushed, stillWalls, vector) !== null;
  if (slip === 'trapped' || leadsThrough(slip.vector)) return { shape: pushed, isCrushed: true };
  return { shape: pushed.translate(slip.vector), isCrushed: wasOverrun };
}

// Moving items go first in a step. The scene has each where it ends, so it came from one step back.
import type { BoxTree } from '../loop/box-tree.js';
import { movedBy, type Placed, placed } from '../loop/figure.js';
import { QUANTUM, TOUCH } from '../math/tolerance.js';
import { Vec2, vectorOf } from '../math/vec2.js';
import { boxAt, only } from '../query/explore.js';
import { allOf, where } from '../query/groups.js';
import { overlapsAny } from '../query/overlap.js';
import { wayOut } from '../query/separation.js';
import { sweep } from '../query/sweep.js';
import { touchesAt } from '../query/touch.js';
import { type Batch, treeOf } from '../scene/batch.js';
import type { SceneItem } from '../scene/items.js';
import type { Polygon } from '../shape/polygon.js';
import { Body, MOST_LEGS } from './body.js';
import type { Footing } from './footing.js';
import { isOneWay, isWall, traitsOf } from './items.js';
import { longestSlide, slide } from './slide.js';
import type { Stage } from './stage.js';

/** The moving items of a batch, with an index of their own. */
interface Traffic {
  readonly places: number[];
  readonly tree: BoxTree;
  readonly topSpeed: number;
}

export interface Platform {
  readonly id: number;
  readonly isWall: boolean;
  readonly before: Placed;
  readonly after: Placed;
  readonly shift: Vec2;
}

const trafficByBatch = new WeakMap<object, Traffic | null>();

/** A body that is pinched may slip out by this many times the platforms' move. More is a crush. */
const SQUEEZE = 2;

function velocityOf(item: unknown): Vec2 {
  const { velocity } = traitsOf(item);
  return velocity === undefined ? Vec2.ZERO : vectorOf(velocity, "An item's velocity");
}

function trafficOf<Item>(batch: Batch<Item>): Traffic | null {
  const known = trafficByBatch.get(batch);
  if (known !== undefined) return known;
  const places: number[] = [];
  let topSpeed = 0;
  batch.items.forEach((item, index) => {
    const speed = velocityOf(item).length;
    if (speed > 0 && (isWall(item) || isOneWay(item))) places.push(index);
    topSpeed = Math.max(topSpeed, speed);
  });
  const traffic =
    places.length > 0 ? { places, tree: treeOf(places.map((index) => batch.shapes[index])), topSpeed } : null;
  trafficByBatch.set(batch, traffic);
  return traffic;
}

/** The moving items that could reach a shape in a step, in the order of the scene. */
export function platformsNear<Item extends SceneItem>(
  shape: Polygon,
  stage: Stage<Item>,
  dt: number,
): Platform[] {
  const { selection } = stage;
  const platforms: Platform[] = [];
  // One platform may carry the body toward another.
  let reach = QUANTUM;
  for (const { batch } of selection.tiers)
    reach = Math.max(reach, QUANTUM + 2 * dt * (trafficOf(batch)?.topSpeed ?? 0));
  if (reach === QUANTUM) return platforms;

  const { minX, minY, maxX, maxY } = boxAt(shape.figure, shape.offsetX, shape.offsetY);
  let firstId = 0;
  for (const tier of selection.tiers) {
    const traffic = trafficOf(tier.batch);
    for (const index of traffic?.tree
      .search(minX - reach, minY - reach, maxX + reach, maxY + reach)
      .map((i) => traffic.places[i]) ?? []) {
      if (!selection.admits(tier, index)) continue;
      const [item, after] = [tier.batch.items[index], tier.batch.shapes[index]];
      const shift = velocityOf(item).scale(dt);
      const before = placed(after.figure, after.offsetX - shift.x, after.offsetY - shift.y, after.isInverted);
      platforms.push({ id: firstId + index, isWall: isWall(item), before, after, shift });
    }
    firstId += tier.batch.items.length;
  }
  return platforms.sort((a, b) => a.id - b.id);
}

/** The platform to ride: of those underfoot, the one that rises most, and then the first. */
function carrierOf(shape: Polygon, platforms: Platform[], footing: Footing): Platform | undefined {
  const underfoot = platforms.filter(({ before }) => footing.hasFloor(touchesAt(shape, only(before), 0, 0)));
  return underfoot.sort((a, b) => (b.shift.y - a.shift.y) * footing.up).at(0);
}

/** Pushes a body until it has come as far as `goal` along a normal, up and down slopes if need be. */
function shove<Item extends SceneItem>(body: Body<Item>, normal: Vec2, goal: number): void {
  for (let leg = 0; leg < MOST_LEGS && goal - normal.dot(body) > body.noise; leg++) {
    const { x, y } = normal;
    const way = body.canStart(x, y) ? normal : longestSlide(body, x, y);
    if (!way || way.length * SQUEEZE < 1) return;
    const move = way.scale((goal - normal.dot(body)) / way.dot(normal));
    body.advance(move.x, move.y);
  }
}

/** The shape after the platforms have carried and pushed it, and whether they crush it. */
export function ride<Item extends SceneItem>(
  given: Polygon,
  wasTrapped: boolean,
  near: Platform[],
  stage: Stage<Item>,
  footing: Footing,
): { shape: Polygon; isCrushed: boolean } {
  const { up } = footing;
  const ignored = near.map(({ id }) => id);
  const stillWalls = where(stage.walls, (id) => !ignored.includes(id));
  const squeeze = SQUEEZE * near.reduce((most, { shift }) => Math.max(most, shift.length), 0);

  const movingWalls = allOf(
    near.filter((platform) => platform.isWall).map(({ id, before }) => only(before, id)),
  );
  const wallsBefore = allOf([stillWalls, movingWalls]);
  // A crush goes on until the platform lets go: the shortest way out would lead through something.
  const way = wasTrapped && overlapsAny(given, movingWalls) ? 'trapped' : wayOut(given, wallsBefore, up);
  if (way === 'trapped') return { shape: given, isCrushed: overlapsAny(given, stage.walls) };
  const shape = way ? given.translate(way.vector) : given;

  const platforms = near.filter(
    ({ id, isWall: isSolid, before }) =>
      isSolid || stage.isFloorFor(shape, stage.selection.itemOf(id), before),
  );
  const body = new Body({ subject: shape, stage, margin: 0, ignored }, 0, 0);
  const carrier = carrierOf(shape, platforms, footing);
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
    stage.report(id, normal, point.add(shift.scale(time)));
    shove(body, normal, goal);
    // A fast platform may pass right over a body that is pinned, and end beyond it.
    const isPinned = isSolid && goal - normal.dot(body) >= TOUCH;
    if (isPinned && sweep(movedBy(shape, body.x, body.y), only(after), shift)?.startsInside === false)
      wasOverrun = true;
  }
  const pushed = body.placing(shape);
  const slip = wayOut(pushed, stage.walls, up, squeeze);
  if (!slip) return { shape: pushed, isCrushed: wasOverrun };
  const leadsThrough = (vector: Vec2): boolean =>
    pushes.some((normal) => normal.dot(vector) < -TOUCH) || sweep(pushed, stillWalls, vector) !== null;
  if (slip === 'trapped' || leadsThrough(slip.vector)) return { shape: pushed, isCrushed: true };
  return { shape: pushed.translate(slip.vector), isCrushed: wasOverrun };
}

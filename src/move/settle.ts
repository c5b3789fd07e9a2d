// What both movers do before they move: get out of the walls, and turn.
import { closestBoundary } from '../cspace/closest-points.js';
import { contactsAt } from '../cspace/contact-points.js';
import { manifoldsAt } from '../cspace/manifold.js';
import { minTranslation } from '../cspace/min-translation.js';
import { only, type Solids, where } from '../cspace/solids.js';
import { vertexOf } from '../geometry/placed.js';
import type { Point } from '../math/input.js';
import { COPLANAR_ANGLE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { overlaps } from '../query/overlaps.js';
import { raycast } from '../query/raycast.js';
import type { Polygon } from '../shape/polygon.js';
import type { MoveContext } from './context.js';

/** The shape after its shortest move out of all walls together, or `null` if there is none. */
export function outOfWalls(shape: Polygon, context: MoveContext): Polygon | null {
  const way = minTranslation(shape, context.walls, context.up);
  if (way === 'trapped') return null;
  return way ? shape.translate(way.vector) : shape;
}

/** The longest move out that a turn may cause. */
function allowanceFor(shape: Polygon, radians: number, pivot: Vec2): number {
  const { figure } = shape;
  let radius = 0;
  for (let i = 0; i < figure.edgeCount; i++) radius = Math.max(radius, pivot.distanceTo(vertexOf(shape, i)));
  return Math.min(
    2 * radius * Math.abs(radians),
    (figure.maxX - figure.minX + figure.maxY - figure.minY) / 2,
  );
}

/** Whether the middle of a shape would pass through a wall on its way to another pose. */
function crossesWall(from: Polygon, to: Polygon, walls: Solids): boolean {
  const way = to.centroid.subtract(from.centroid);
  const isMiddleInShape = (): boolean => from.isConvex || from.contains(from.centroid) !== from.isInsideOut;
  return (
    !way.equals(Vec2.ZERO) &&
    isMiddleInShape() &&
    raycast(walls, from.centroid, way.normalize(), way.length) !== null
  );
}

/** The shape turned and moved out of the walls, or `null` if the turn is refused. It must start clear. */
export function turned(
  shape: Polygon,
  radians: number,
  pivot: Point | undefined,
  context: MoveContext,
): Polygon | null {
  const { world, up } = context;
  const isUnderfoot = (id: number): boolean => {
    const solid = world.shapeOf(id);
    return (
      context.isFloorFor(shape, id, solid) &&
      manifoldsAt(shape, only(solid), 0, 0).some((manifold) => manifold.blocks(0, -up, COPLANAR_ANGLE))
    );
  };
  const isObstacle = (id: number): boolean => world.traitsOf(id).isWall || isUnderfoot(id);
  const obstacles = where(world, isObstacle);

  const spun = shape.rotate(radians, pivot);
  const way = minTranslation(
    spun,
    obstacles,
    up,
    allowanceFor(shape, radians, Vec2.from(pivot ?? shape.centroid)),
  );
  const freed = way === 'trapped' ? null : way ? spun.translate(way.vector) : spun;
  const result = freed && !crossesWall(shape, freed, context.walls) ? freed : null;
  if (!way) return result;

  const resting = result ?? shape;
  const contacts = contactsAt(resting, obstacles, 0, 0);
  for (const id of world.idsAround(spun, 0)) {
    const solid = world.shapeOf(id);
    if (!isObstacle(id) || !overlaps(spun, solid)) continue;
    const contact = contacts.find((other) => other.id === id);
    const closest = contact ? null : closestBoundary(resting, only(solid));
    if (contact) context.report(id, contact.normal, contact.point);
    else if (closest && closest.distance > 0)
      context.report(id, new Vec2(-closest.dx, -closest.dy).normalize(), closest.point);
  }
  return result;
}

/** How far around its path a body should look, if it may stray by `reach`. */
export function marginFor({ figure }: Polygon, reach: number): number {
  return Math.min(reach, (figure.maxX - figure.minX + figure.maxY - figure.minY) / 4);
}

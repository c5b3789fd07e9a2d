// What both movers do before they move: get out of the walls, and turn.
import { STRIDE } from '../loop/loop.js';
import type { Point } from '../math/input.js';
import { FLUSH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { contactsAt } from '../query/contacts.js';
import { only, type Solids } from '../query/explore.js';
import { closestBoundary } from '../query/gap.js';
import { where } from '../query/groups.js';
import { overlaps } from '../query/overlap.js';
import { raycast } from '../query/raycast.js';
import { wayOut } from '../query/separation.js';
import { touchesAt } from '../query/touch.js';
import type { SceneItem } from '../scene/items.js';
import type { Polygon } from '../shape/polygon.js';
import { isWall } from './items.js';
import type { Stage } from './stage.js';

/** The shape after its shortest move out of all walls together, or `null` if there is none. */
export function outOfWalls<Item extends SceneItem>(shape: Polygon, stage: Stage<Item>): Polygon | null {
  const way = wayOut(shape, stage.walls, stage.up);
  if (way === 'trapped') return null;
  return way ? shape.translate(way.vector) : shape;
}

/** The longest move out that a turn may cause. */
function allowanceFor({ figure, offsetX, offsetY }: Polygon, radians: number, pivot: Vec2): number {
  let radius = 0;
  for (let i = 0; i < figure.edges.length; i += STRIDE) {
    radius = Math.max(radius, pivot.distanceTo([figure.edges[i] + offsetX, figure.edges[i + 1] + offsetY]));
  }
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
export function turned<Item extends SceneItem>(
  shape: Polygon,
  radians: number,
  pivot: Point | undefined,
  stage: Stage<Item>,
): Polygon | null {
  const { selection, up } = stage;
  const isUnderfoot = (id: number): boolean => {
    const solid = selection.shapeOf(id);
    return (
      stage.isFloorFor(shape, selection.itemOf(id), solid) &&
      touchesAt(shape, only(solid), 0, 0).some((touch) => touch.blocks(0, -up, FLUSH))
    );
  };
  const isObstacle = (id: number): boolean => isWall(selection.itemOf(id)) || isUnderfoot(id);
  const obstacles = where(selection, isObstacle);

  const spun = shape.rotate(radians, pivot);
  const way = wayOut(spun, obstacles, up, allowanceFor(shape, radians, Vec2.from(pivot ?? shape.centroid)));
  const freed = way === 'trapped' ? null : way ? spun.translate(way.vector) : spun;
  const result = freed && !crossesWall(shape, freed, stage.walls) ? freed : null;
  if (!way) return result;

  const resting = result ?? shape;
  const contacts = contactsAt(resting, obstacles, 0, 0);
  for (const id of selection.idsAround(spun, 0)) {
    const solid = selection.shapeOf(id);
    if (!isObstacle(id) || !overlaps(spun, solid)) continue;
    const contact = contacts.find((other) => other.id === id);
    const bridge = contact ? null : closestBoundary(resting, only(solid));
    if (contact) stage.report(id, contact.normal, contact.point);
    else if (bridge && bridge.distance > 0)
      stage.report(id, new Vec2(-bridge.dx, -bridge.dy).normalize(), bridge.point);
  }
  return result;
}

/** How far around its path a body should look, if it may stray by `reach`. */
export function marginFor({ figure }: Polygon, reach: number): number {
  return Math.min(reach, (figure.maxX - figure.minX + figure.maxY - figure.minY) / 4);
}

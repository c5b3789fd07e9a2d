import { Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, type MoveHit, type MoveResult } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, format, View } from './view.js';

const SPEED = 4;
const BURST = 40;
/** The share of the angle to its goal by which the ship turns in a step. */
const TURN_SHARE = 0.15;
/** The ship does not turn toward a goal that is nearer than this. A wall may shift it as it turns, and the goal would then lie the other way. */
const TURN_RADIUS = 30;

export function arena(section: Element): Demo {
  const view = new View(section, 800, 450);
  const level = Scene.of([
    Polygon.insideOut([
      30, 30, 330, 30, 380, 150, 430, 30, 640, 30, 780, 110, 620, 170, 770, 420, 470, 420, 470, 300, 430, 300,
      430, 420, 30, 420, 110, 230,
    ]),
    Polygon.regular(6, 45, [250, 290]),
    Polygon.solid([500, 130, 570, 130, 570, 250, 550, 250, 550, 150, 500, 150]).rotate(0.3),
    Polygon.rectangle(150, 130, 130, 1.5).rotate(-0.4),
  ]);
  let ship = Polygon.solid([22, 0, -16, 15, -8, 0, -16, -15]).translate([130, 80]);
  let heading = new Vec2(1, 0);
  let hits: MoveHit<Polygon>[] = [];

  function steer(way: Vec2): MoveResult<Polygon, Polygon> {
    const angle = Math.atan2(heading.cross(way), heading.dot(way));
    return moveAndSlide(ship, way.scale(Math.min(1, SPEED / way.length)), level, {
      turn: way.length > TURN_RADIUS ? TURN_SHARE * angle : 0,
    });
  }

  return {
    step(controls) {
      const way = view.takeTarget()?.subtract(ship.centroid) ?? controls.arrows.scale(2 * TURN_RADIUS);
      const result = controls.isOn('jump') ? moveAndSlide(ship, heading.scale(BURST), level) : steer(way);
      ({ shape: ship, hits } = result);
      heading = heading.rotate(result.turned);
    },

    draw() {
      view.begin(
        `at ${format(ship.centroid)}, ${hits.length} hit, ${level.overlaps(ship) ? 'in a wall' : 'in the open'}`,
        ship.centroid,
      );
      for (const wall of level) view.solid(wall, COLOURS.wall);
      const sight = level.raycast(ship.centroid, heading);
      if (sight) view.line(ship.centroid, sight.hit.point, `${COLOURS.hero}55`, 1);
      view.solid(ship, COLOURS.hero);
      for (const { point, normal } of hits) view.arrow(point, normal.scale(34), COLOURS.prize);
    },
  };
}

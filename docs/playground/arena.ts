import { Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, type MoveHit } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, format, View } from './view.js';

const SPEED = 4;
const BURST = 40;
const MOST_TURN = 0.15;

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

  return {
    step(controls) {
      const toPointer = (view.takePress() ?? view.pointer)?.subtract(ship.centroid);
      const way = toPointer && toPointer.length > SPEED ? toPointer.normalize() : controls.arrows.normalize();
      const turn =
        way.length === 0
          ? 0
          : Math.max(-MOST_TURN, Math.min(MOST_TURN, Math.atan2(heading.cross(way), heading.dot(way))));
      const result = moveAndSlide(
        ship,
        controls.isOn('jump') ? heading.scale(BURST) : way.scale(SPEED),
        level,
        { turn },
      );
      ({ shape: ship, hits } = result);
      heading = heading.rotate(result.turned);
    },

    draw() {
      view.begin(
        `at ${format(ship.centroid)}, ${hits.length} hit, ${level.overlaps(ship) ? 'in a wall' : 'in the open'}`,
      );
      for (const wall of level) view.solid(wall, COLOURS.wall);
      const sight = level.raycast(ship.centroid, heading);
      if (sight) view.line(ship.centroid, sight.hit.point, `${COLOURS.hero}55`, 1);
      view.solid(ship, COLOURS.hero);
      for (const { point, normal } of hits) view.arrow(point, normal.scale(34), COLOURS.prize);
    },
  };
}

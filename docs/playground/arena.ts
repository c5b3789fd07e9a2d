import { Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, type MoveHit, type MoveResult } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { clamp, COLOURS, type Demo, format, View } from './view.js';

const SPEED = 4;
const BURST = 40;
const MAX_TURN = 0.15;
/** The ship turns freely again each time that it has come this much nearer. */
const MIN_PROGRESS = 1;
const START = { target: Vec2.ZERO, distance: Infinity, angle: 0, maxTurn: MAX_TURN };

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
  let steering = START;

  /** In a corner, a turn shifts the ship, which then wants to turn back. So each turn back is half as fast, until it gets nearer. */
  function approach(target: Vec2): MoveResult<Polygon, Polygon> {
    const way = target.subtract(ship.centroid);
    const angle = angleTo(way);
    if (!target.equals(steering.target) || way.length < steering.distance - MIN_PROGRESS)
      steering = { target, distance: way.length, angle, maxTurn: MAX_TURN };
    steering = { ...steering, angle, maxTurn: steering.maxTurn / (angle * steering.angle < 0 ? 2 : 1) };
    return move(way, steering.maxTurn);
  }

  function angleTo(way: Vec2): number {
    return way.equals(Vec2.ZERO) ? 0 : Math.atan2(heading.cross(way), heading.dot(way));
  }

  function move(way: Vec2, maxTurn = MAX_TURN): MoveResult<Polygon, Polygon> {
    return moveAndSlide(ship, way.normalize().scale(Math.min(SPEED, way.length)), level, {
      turn: clamp(angleTo(way), -maxTurn, maxTurn),
    });
  }

  return {
    step(controls) {
      const target = view.takeTarget();
      const result = controls.isOn('jump')
        ? moveAndSlide(ship, heading.scale(BURST), level)
        : target
          ? approach(target)
          : move(controls.arrows.scale(SPEED));
      if (!target) steering = START;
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

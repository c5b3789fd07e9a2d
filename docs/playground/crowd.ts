import { Capsule, Circle, Vec2 } from 'polygon-algebra';
import { moveCrowd } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { clamp, COLOURS, type Demo, View } from './view.js';

const SPEED = 1.6;
const RADIUS = 3;
/** The way that a body takes turns from the doorway to its goal over this distance, as a sudden turn would make it buzz. */
const BLEND = 30;
const PIVOT = new Vec2(225, 185);

export function crowd(section: Element): Demo {
  const view = new View(section, 450, 450);
  const walls = Scene.of([
    new Circle([225, 225], 215).negate(),
    new Capsule([225, 0], [225, 172], 6),
    new Capsule([225, 275], [225, 450], 6),
    new Circle([120, 120], 24),
    new Capsule([300, 320], [350, 270], 14),
  ]);
  let door = new Capsule(PIVOT, PIVOT.add([0, 76]), 5);
  let swing = 0.015;
  let bodies = Array.from(
    { length: 64 * 64 },
    (_, i) => new Circle([6.5 * (i % 64), 20 + 6.5 * Math.floor(i / 64)], RADIUS),
  )
    .filter((body) => body.center.x < 205 && !walls.overlaps(body))
    .slice(0, 1200);
  let target = new Vec2(350, 170);

  /** The door pushes the crowd aside. It turns back at a wall, and rather than crush anyone. */
  function advance(): void {
    const hit = walls.sweepTurn(door, swing, { pivot: PIVOT });
    const angularVelocity = hit?.hit.angle ?? swing;
    const shape = door.rotate(angularVelocity, PIVOT);
    const level = walls.with([{ shape, hinge: { pivot: PIVOT, angularVelocity } }]);
    const moves = bodies.map((body) => ({ shape: body, delta: deltaOf(body) }));
    const results = moveCrowd(moves, level, { dt: 1 });
    const isBlocked = results.some(({ trapped }) => trapped);
    if (!isBlocked) [door, bodies] = [shape, results.map((result) => result.shape)];
    if (hit || isBlocked) swing = -swing;
  }

  /** Those on the far side of the wall make for the doorway first. */
  function deltaOf({ center }: Circle): Vec2 {
    const side = target.x < PIVOT.x ? -1 : 1;
    const doorway = new Vec2(PIVOT.x + side * BLEND, 245);
    const share = clamp(
      (side * (center.x - PIVOT.x)) / Math.min(BLEND, Math.abs(target.x - PIVOT.x) + 1),
      0,
      1,
    );
    const way = doorway.lerp(target, share).subtract(center);
    return way.normalize().scale(Math.min(SPEED, way.length));
  }

  return {
    step(controls) {
      target = new Circle(view.takeTarget() ?? target.add(controls.arrows.scale(4)), 5).keepInside(
        new Circle([225, 225], 215),
      ).center;
      advance();
    },

    draw() {
      const level = walls.with([door]);
      const right = bodies.filter(({ center }) => center.x > PIVOT.x).length;
      const buried = bodies.filter((body) => level.overlaps(body)).length;
      view.begin(`${bodies.length - right} left, ${right} right, ${buried} in a wall`);
      for (const wall of walls) view.solid(wall, COLOURS.wall);
      view.solid(door, COLOURS.moving);
      view.dots(bodies, COLOURS.hero);
      view.ghost(new Circle(target, 12), COLOURS.prize);
    },
  };
}

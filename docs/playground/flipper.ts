import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { type Bounce, type LevelItem, moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import type { Action } from './controls.js';
import { clamp, COLOURS, type Demo, format, View } from './view.js';

type Item = LevelItem<Capsule | Circle | Polygon> & { readonly bounce: Bounce };

const GRAVITY = new Vec2(0, 0.12);
const MAX_SPEED = 14;
const MIDDLE = 225;
/** A flipper's angle below the level, at rest and raised, and how far it turns in a step. */
const [REST, RAISED, SWING] = [0.45, -0.45, 0.17];
const SERVE = { shape: new Circle([70, 250], 9), velocity: Vec2.ZERO };

export function flipper(section: Element): Demo {
  const view = new View(section, 450, 450);
  const wall = { restitution: 0.45, threshold: 1.2 };
  const outline = [
    20, 90, 90, 20, 360, 20, 430, 90, 430, 310, 320, 364, 320, 520, 130, 520, 130, 364, 20, 310,
  ];
  const table = Scene.of<Item>([
    { shape: Polygon.insideOut(outline), bounce: wall },
    ...[
      [150, 140],
      [300, 140],
      [225, 220],
    ].map((at) => ({ shape: new Circle(at, 22), bounce: { restitution: 1 } })),
  ]);
  const sides: { action: Action; pivot: Vec2; way: number; angle: number }[] = [
    { action: 'left', pivot: new Vec2(130, 372), way: 1, angle: REST },
    { action: 'right', pivot: new Vec2(320, 372), way: -1, angle: REST },
  ];
  let flippers: Item[] = [];
  let ball = SERVE;
  let [strikes, balls] = [0, 1];
  /** A flipper pushes the ball in several steps of one swing, which make one strike. */
  let hasStruck = false;

  return {
    step(controls) {
      const thumbs = [...view.takeStrokes().map(({ to }) => to), ...view.pointers];
      // Each flipper stands where it ends the step, and its hinge says how it got there.
      flippers = sides.map((side) => {
        const { action, pivot, way, angle } = side;
        const isPressed =
          controls.isOn(action) || controls.isOn('jump') || thumbs.some(({ x }) => way * (MIDDLE - x) > 0);
        side.angle = clamp(angle + (isPressed ? -SWING : SWING), RAISED, REST);
        const shape = new Capsule(pivot, pivot.add([76 * way, 0]), 7).rotate(way * side.angle, pivot);
        return { shape, hinge: { pivot, angularVelocity: way * (side.angle - angle) }, bounce: wall };
      });
      const delta = ball.velocity.add(GRAVITY);
      const limited = delta.scale(Math.min(1, MAX_SPEED / delta.length));
      const result = moveAndSlide(ball.shape, limited, table.with(flippers), {
        dt: 1,
        response: ({ bounce }) => bounce,
      });
      const rising = flippers.filter(({ hinge }, i) => sides[i].way * hinge!.angularVelocity < 0);
      const isStruck = result.hits.some(({ item }) => rising.includes(item));
      if (isStruck && !hasStruck) strikes++;
      hasStruck = isStruck || (hasStruck && rising.length > 0);
      const isLost = result.shape.center.y > 470;
      if (isLost) balls++;
      ball = isLost ? SERVE : result;
    },

    draw() {
      const raised = sides.filter(({ angle }) => angle === RAISED).map(({ action }) => action);
      view.begin(
        `ball ${balls} at ${format(ball.shape.center)}, ${strikes} strikes${raised.length > 0 ? `, ${raised.join(' and ')} up` : ''}`,
      );
      for (const { shape, bounce } of table)
        view.solid(shape, bounce === wall ? COLOURS.wall : COLOURS.prize);
      for (const { shape } of flippers) view.solid(shape, COLOURS.moving);
      view.solid(ball.shape, COLOURS.hero);
    },
  };
}

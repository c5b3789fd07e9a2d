import { Capsule, Polygon, Vec2 } from 'polygon-algebra';
import { union } from 'polygon-algebra/boolean';
import { isWall, type LevelItem, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { loadTiled } from 'polygon-algebra/tiled';
import levelText from '../examples/level.tmx?raw';
import { COLOURS, type Demo, format, View } from './view.js';

type Item = LevelItem & { readonly name?: string };

const PIVOT = new Vec2(120, 250);
const BELT_SPEED = -1.5;
const conveyor = { name: 'conveyor', shape: Polygon.rectangle(385, 294, 100, 6), conveyorSpeed: BELT_SPEED };

/** The seesaw where it ends a step, and how fast it turned to get there. */
function seesawAt(step: number): Item {
  const angleAt = (time: number): number => 0.35 * Math.sin(time / 50);
  return {
    name: 'seesaw',
    shape: Polygon.rectangle(-70, -3, 140, 6).rotate(angleAt(step)).translate(PIVOT),
    hinge: { pivot: PIVOT, angularVelocity: angleAt(step) - angleAt(step - 1) },
    oneWay: true,
  };
}

export async function platformer(section: Element): Promise<Demo> {
  const { items, markers, bounds } = await loadTiled('level.tmx', () => levelText);
  const view = new View(section, bounds.width, bounds.height);
  // Merged for the picture only: the character runs on the tiles themselves.
  const rock = union(items.filter(isWall).map(({ shape }) => shape));
  const frame = { shape: Polygon.rectangle(0, 0, bounds.width, bounds.height).negate() };
  const fullLevel = Scene.of<Item>([...items, frame, conveyor]);
  const coinCount = items.filter(({ sensor }) => sensor).length;
  const mover = new Platformer({
    up: '-y',
    gravity: 0.4,
    stepHeight: 8,
    jumps: 2,
    coyoteTime: 5,
    cornerCorrection: 4,
  });
  const start = mover.spawn(new Capsule([0, -4], [0, 4], 8).translate(markers[0].position));
  let [level, state] = [fullLevel, start];
  let lift = {
    name: 'lift',
    shape: Polygon.rectangle(550, 230, 60, 8),
    velocity: new Vec2(0, -1),
    oneWay: true,
  };
  let floor: Item | undefined;
  let time = 0;

  return {
    step(controls) {
      if (controls.wasPressed('restart')) [level, state] = [fullLevel, start];
      const { x, y } = controls.arrows;
      lift = patrol(lift, { minY: 100, maxY: 260 });
      const jump = controls.wasPressed('jump') ? 7.8 : 0;
      const input = { run: 3 * x, climb: -2.5 * y, drop: y > 0, jump };
      const result = mover.step(state, input, level.with<Item>([lift, seesawAt(++time)]));
      [state, floor] = [result.state, result.floor?.item];
      level = level.without(result.hits.map(({ item }) => item).filter(({ sensor }) => sensor));
    },

    draw() {
      const { centroid } = state.shape;
      const footing = state.onLadder
        ? 'on a ladder'
        : floor
          ? `on the ${floor.name || 'floor'}`
          : 'in the air';
      view.begin(
        `at ${format(centroid)}, ${footing}, ${fullLevel.size - level.size} of ${coinCount} coins`,
        centroid,
      );
      view.solid(rock, COLOURS.wall);
      for (const item of level)
        if (!isWall(item))
          view.solid(item.shape, item.sensor ? COLOURS.prize : item.ladder ? COLOURS.push : COLOURS.ground);
      for (const { shape } of [lift, seesawAt(time), conveyor]) view.solid(shape, COLOURS.moving);
      const { maxX, minY, width } = conveyor.shape.bounds;
      for (let along = (-BELT_SPEED * time) % 20; along < width; along += 20)
        view.line(new Vec2(maxX - along, minY), new Vec2(maxX - along, minY + 6), COLOURS.moving, 1.5);
      view.solid(state.shape, COLOURS.hero);
    },
  };
}

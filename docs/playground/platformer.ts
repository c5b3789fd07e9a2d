import { Polygon, Vec2 } from 'polygon-algebra';
import { union } from 'polygon-algebra/boolean';
import { patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { loadTiled } from 'polygon-algebra/tiled';
import levelText from '../examples/level.tmx?raw';
import { COLOURS, type Demo, format, View } from './view.js';

export async function platformer(section: Element): Promise<Demo> {
  const { items, markers, bounds } = await loadTiled('level.tmx', () => levelText);
  const view = new View(section, bounds.width, bounds.height);
  const isRock = (item: (typeof items)[number]): boolean => !item.oneWay && !item.ladder && !item.sensor;
  // Merged for the picture only: the character runs on the tiles themselves.
  const rock = union(items.filter(isRock).map(({ shape }) => shape));
  const coinCount = items.filter(({ sensor }) => sensor).length;
  const mover = new Platformer({ up: '-y', gravity: 0.4, stepHeight: 8, jumps: 2, coyoteTime: 5 });
  let level = Scene.of(items);
  let lift = { shape: Polygon.rectangle(550, 230, 60, 8), velocity: new Vec2(0, -1), oneWay: true };
  let state = mover.spawn(Polygon.rectangle(-8, -12, 16, 24).translate(markers[0].position));

  return {
    step(controls) {
      const { x, y } = controls.arrows;
      lift = patrol(lift, { minY: 100, maxY: 260 });
      const input = { run: 3 * x, climb: -2.5 * y, drop: y > 0, jump: controls.wasPressed('jump') ? 7.8 : 0 };
      const result = mover.step(state, input, level.with([lift]));
      state = result.state;
      level = level.without(
        items.filter((coin) => coin.sensor && result.hits.some(({ item }) => item === coin)),
      );
    },

    draw() {
      const footing = state.onLadder ? 'on a ladder' : state.onFloor ? 'on the floor' : 'in the air';
      view.begin(
        `at ${format(state.shape.centroid)}, ${footing}, ${items.length - level.size} of ${coinCount} coins`,
      );
      view.solid(rock, COLOURS.wall);
      for (const item of level)
        if (!isRock(item))
          view.solid(item.shape, item.sensor ? COLOURS.prize : item.ladder ? COLOURS.push : COLOURS.ground);
      view.solid(lift.shape, COLOURS.moving);
      view.solid(state.shape, COLOURS.hero);
    },
  };
}

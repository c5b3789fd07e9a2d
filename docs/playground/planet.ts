import { Capsule, Circle, Polygon, Vec2 } from 'polygon-algebra';
import { union } from 'polygon-algebra/boolean';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, View } from './view.js';

const CENTRE = new Vec2(225, 225);

export function planet(section: Element): Demo {
  const view = new View(section, 450, 450);
  const turned = <Shape extends Circle | Polygon>(shape: Shape, radians: number): Shape =>
    shape.translate(CENTRE).rotate(radians, CENTRE);
  const level = Scene.of([
    new Circle(CENTRE, 115),
    turned(new Circle([0, -70], 55), 1.1),
    turned(Polygon.rectangle(-14, -120, 28, 20), 2.4),
    turned(Polygon.solid([-70, -88, 0, -132, 70, -88]), 3.8),
    turned(new Circle([0, -78], 44), 5.2),
  ]);
  // Merged for the picture only.
  const ground = union(level, { tolerance: 0.1 });
  const mover = new Platformer({ up: '-y', gravity: 0.3, stepHeight: 10, snap: 10, maxSlope: 1 });
  let state = mover.spawn(new Capsule([225, 80], [225, 92], 7));

  return {
    step(controls) {
      const { centroid, start, end } = state.shape;
      const [up, own] = [centroid.subtract(CENTRE), start.subtract(end)];
      const input = {
        run: 2.5 * controls.arrows.x,
        jump: controls.wasPressed('jump') ? 5.5 : 0,
        turn: Math.atan2(own.cross(up), own.dot(up)),
      };
      ({ state } = mover.step(state, input, level, { up }));
    },

    draw() {
      const { x, y } = state.shape.centroid.subtract(CENTRE);
      const degrees = Math.round((Math.atan2(x, -y) * 180) / Math.PI + 360) % 360;
      view.begin(`${degrees}° round, ${state.onFloor ? 'on the ground' : 'in the air'}`);
      view.solid(ground, COLOURS.ground);
      view.solid(state.shape, COLOURS.hero);
    },
  };
}

import { Polygon, type Region, Vec2 } from 'polygon-algebra';
import { difference, union } from 'polygon-algebra/boolean';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, View } from './view.js';

export function terrain(section: Element): Demo {
  const view = new View(section, 800, 450);
  const frame = Polygon.rectangle(0, -200, 800, 650).negate();
  const skyline = Array.from({ length: 41 }, (_, i) => [
    20 * i,
    210 + 40 * Math.sin(i / 4) + 14 * Math.sin(i / 1.7),
  ]);
  const hills = union(Polygon.solid([...skyline, [800, 450], [0, 450]]));
  const mover = new Platformer({ up: '-y', gravity: 0.3, stepHeight: 6, maxSlope: 1 });
  let ground: Region = hills;
  let brush = Polygon.ellipse(26, 26, { center: [400, 250], tolerance: 0.4 });
  let isCarving = true;
  let crate = mover.spawn(Polygon.rectangle(100, 100, 18, 18));
  let run = 1.2;

  return {
    step(controls) {
      const pointer = view.takePress() ?? view.pointer;
      const move = pointer?.subtract(brush.centroid) ?? controls.arrows.scale(4);
      const before = brush;
      if (!move.equals(Vec2.ZERO)) brush = brush.translate(move).keepInside(frame);
      if (pointer || controls.isOn('jump')) {
        // A held brush covers all the way that it has come; a fresh press starts where it is.
        const stroke =
          pointer === view.pointer && move.length < 80
            ? Polygon.hull([...before.vertices, ...brush.vertices])
            : brush;
        ground = (isCarving ? difference : union)(ground, stroke);
      }
      if (controls.wasPressed('flip')) isCarving = !isCarving;
      if (controls.wasPressed('next')) ground = hills;
      crate = mover.step(crate, { run }, Scene.of([ground, frame])).state;
      if (crate.velocity.x === 0) run = -run;
    },

    draw() {
      view.begin(
        `${isCarving ? 'difference' : 'union'}: area ${ground.area.toFixed(0)}, loops ${ground.loops.length}`,
      );
      view.solid(ground, COLOURS.ground);
      view.solid(crate.shape, COLOURS.hero);
      view.ghost(brush, isCarving ? COLOURS.push : COLOURS.prize);
    },
  };
}

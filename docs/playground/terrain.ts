import { Capsule, Circle, Polygon, type Region, type Vec2 } from 'polygon-algebra';
import { difference, union } from 'polygon-algebra/boolean';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, View, visibleWidth } from './view.js';

const BRUSH_RADIUS = 26;

export function terrain(section: Element): Demo {
  const width = visibleWidth(800);
  const view = new View(section, width, 450);
  const frame = Polygon.rectangle(0, -200, width, 650).negate();
  const skyline = Array.from({ length: width / 25 + 1 }, (_, i) => [
    25 * i,
    210 + 40 * Math.sin(i / 3.2) + 14 * Math.sin(i / 1.4),
  ]);
  const hills = union(Polygon.solid([...skyline, [width, 450], [0, 450]]));
  const mover = new Platformer({ up: '-y', gravity: 0.3, stepHeight: 6, maxSlope: 1 });
  const brushAt = (point: Vec2): Circle => new Circle(point, BRUSH_RADIUS).keepInside(frame);
  let ground: Region = hills;
  let brush = new Circle([width / 2, 250], BRUSH_RADIUS);
  let isCarving = true;
  let crate = mover.spawn(Polygon.rectangle(100, 100, 18, 18));
  let run = 1.2;

  /** The brush covers all the way between two points. */
  function paint(from: Vec2, to: Vec2): void {
    brush = brushAt(to);
    const stroke = new Capsule(brushAt(from).center, brush.center, BRUSH_RADIUS);
    ground = isCarving ? difference(ground, stroke) : union(ground, stroke);
  }

  return {
    step(controls) {
      if (controls.wasPressed('flip')) isCarving = !isCarving;
      if (controls.wasPressed('carve')) isCarving = true;
      if (controls.wasPressed('build')) isCarving = false;
      if (controls.wasPressed('restart')) ground = hills;

      for (const { from, to } of view.takeStrokes()) paint(from, to);
      const next = brush.center.add(controls.arrows.scale(4));
      if (controls.isOn('jump')) paint(brush.center, next);
      else brush = brushAt(next);

      crate = mover.step(crate, { run }, Scene.of([ground, frame])).state;
      if (crate.velocity.x === 0) run = -run;
    },

    draw() {
      view.begin(
        `${isCarving ? 'difference' : 'union'}: area ${ground.area.toFixed(0)}, loops ${ground.loops.length}`,
      );
      section.querySelector('[data-action="carve"]')!.ariaPressed = String(isCarving);
      section.querySelector('[data-action="build"]')!.ariaPressed = String(!isCarving);
      view.solid(ground, COLOURS.ground);
      view.solid(crate.shape, COLOURS.hero);
      view.ghost(brush, isCarving ? COLOURS.push : COLOURS.prize);
    },
  };
}

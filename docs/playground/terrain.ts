import { Capsule, Circle, Polygon, type Region, type Vec2 } from 'polygon-algebra';
import { difference, union } from 'polygon-algebra/boolean';
import { Platformer, type PlatformerState } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, format, showPressed, View, visibleWidth } from './view.js';

const [WIDTH, HEIGHT] = [800, 450];
const BRUSH_RADIUS = 26;

interface Game {
  readonly ground: Region;
  readonly brush: Circle;
  readonly isCarving: boolean;
  readonly crate: PlatformerState<Polygon>;
  readonly run: number;
}

export function terrain(section: Element): Demo {
  const view = new View(section, WIDTH, HEIGHT);
  const skyline = Array.from({ length: WIDTH / 25 + 1 }, (_, i) => [
    25 * i,
    210 + 40 * Math.sin(i / 3.2) + 14 * Math.sin(i / 1.4),
  ]);
  const hills = union(Polygon.solid([...skyline, [WIDTH, HEIGHT], [0, HEIGHT]]));
  /** The wall round what is shown, which changes as a phone is turned. */
  const frame = (): Polygon => Polygon.rectangle(0, 0, visibleWidth(WIDTH), HEIGHT).negate();
  const mover = new Platformer({ up: '-y', gravity: 0.3, stepHeight: 6, maxSlope: 1 });
  const brushAt = (point: Vec2): Circle => new Circle(point, BRUSH_RADIUS).keepInside(frame());
  const start = (): Game => ({
    ground: hills,
    brush: new Circle([visibleWidth(WIDTH) / 2, 250], BRUSH_RADIUS),
    isCarving: true,
    crate: mover.spawn(Polygon.rectangle(100, 100, 18, 18)),
    run: 1.2,
  });
  let { ground, brush, isCarving, crate, run } = start();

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
      if (controls.wasPressed('restart')) ({ ground, brush, isCarving, crate, run } = start());

      for (const { from, to } of view.takeStrokes()) paint(from, to);
      const next = brush.center.add(controls.arrows.scale(4));
      if (controls.isOn('jump')) paint(brush.center, next);
      else brush = brushAt(next);

      crate = mover.step(crate, { run }, Scene.of([ground, frame()])).state;
      // Where there is no room at all, it at least stays in sight.
      crate = { ...crate, shape: crate.shape.keepInside(frame()) };
      if (crate.velocity.x === 0) run = -run;
    },

    draw() {
      view.begin(
        `${isCarving ? 'difference' : 'union'}: area ${ground.area.toFixed(0)}, loops ${ground.loops.length}, brush ${format(brush.center)}, crate ${format(crate.shape.centroid)}`,
      );
      showPressed(section, 'carve', isCarving);
      showPressed(section, 'build', !isCarving);
      view.solid(ground, COLOURS.ground);
      view.solid(crate.shape, COLOURS.hero);
      view.ghost(brush, isCarving ? COLOURS.push : COLOURS.prize);
    },
  };
}

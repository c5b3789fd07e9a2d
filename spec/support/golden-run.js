// A long run of queries, turns and both movers, hashed to the last bit. It uses no arithmetic that
// engines may disagree on, so the hash must be the same on all of them.
import { Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { seeded } from './random.js';

export const GOLDEN_HASH = '3ddb57dc';

export function goldenRun() {
  const random = seeded(2026);
  let hash = 0x811c9dc5;
  const record = (...values) => {
    const text = JSON.stringify(values);
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  };
  const spot = (reach) => [random(-reach, reach), random(-reach, reach)];
  const star = (size) =>
    new Polygon(Array.from({ length: 9 }, (_, i) => Vec2.fromAngle(0.69 * i).scale(size * random(0.3, 1))));
  const shape = (size, kind) =>
    [star(size), Polygon.regular(7, size), Polygon.ellipse(size, size / 2)][kind % 3].rotate(random(-99, 99));

  for (let i = 0; i < 600; i++) {
    const a = shape(3, i)
      .scale([random(0.5, 1.5), -1])
      .translate(spot(8));
    const b = i % 5 === 0 ? shape(9, i >> 1).negate() : shape(6, i >> 1);
    record(
      a.collide(b),
      a.escape(b),
      a.separation(b),
      a.gap(b),
      a.contacts(b),
      a.sweep(b, spot(9)),
      b.raycast(spot(9), spot(1)),
      a.separationAlong(b, spot(1)),
      a.perimeter,
      a.centroid,
    );
  }

  const level = Scene.of([
    Polygon.regular(9, 60).negate(),
    ...Array.from({ length: 30 }, (_, i) => shape(6, i).translate(spot(50))),
  ]);
  const mover = new Platformer({ up: '-y', stepHeight: 2, jumps: 2, maxSlope: 0.9 });
  let [ship, state, lift] = [
    star(3),
    mover.spawn(shape(2, 1)),
    { shape: Polygon.rectangle(0, 20, 20, 2), velocity: [0.3, 0.2] },
  ];
  for (let step = 0; step < 3000; step++) {
    const result = moveAndSlide(ship, spot(6), level, { turn: random(-0.2, 0.3) });
    ship = result.shape;
    lift = patrol(lift, { minX: -30, maxX: 30, minY: 0, maxY: 45 });
    ({ state } = mover.step(
      state,
      { run: random(-3, 3), jump: step % 17 === 0 ? 6 : 0, turn: step % 9 === 0 ? 0.1 : 0 },
      level.with([lift]),
    ));
    record(
      ship.vertices,
      result.hits.map(({ point, normal }) => [point, normal]),
      state,
    );
  }
  return (hash >>> 0).toString(16);
}

// Plays the playground's demos for far longer than a browser test could, with a stand-in for the page.
import { Vec2 } from 'polygon-algebra';
import { Platformer } from 'polygon-algebra/move';
import { afterEach, expect, it, vi } from 'vitest';
import { arena } from '../../docs/playground/arena.js';
import { crowd } from '../../docs/playground/crowd.js';
import { planet } from '../../docs/playground/planet.js';
import { View } from '../../docs/playground/view.js';
import { drawn, itInFull, law } from '../support/law.js';

afterEach(() => vi.restoreAllMocks());

/** Starts a demo. What it gives holds the pointer somewhere for some steps, and tells what `method` last drew in each. */
function start(make, method) {
  const part = { getContext() {}, addEventListener() {} };
  const demo = make({ querySelector: () => part });
  let [pointer, last] = [];
  vi.spyOn(View.prototype, 'takeTarget').mockImplementation(() => pointer);
  for (const name of ['begin', 'solid', 'dots', 'ghost', 'path'])
    vi.spyOn(View.prototype, name).mockImplementation((thing) => name === method && (last = thing));
  return (at, steps, seen = steps) => {
    pointer = Vec2.from(at);
    const pictures = [];
    for (let left = steps; left > 0; left--) {
      demo.step({ isOn: () => false, arrows: Vec2.ZERO });
      if (left <= seen) pictures.push((demo.draw(), last));
    }
    vi.clearAllMocks();
    return pictures;
  };
}

it('the ship comes to rest, and only at its target or with its nose toward it', () => {
  const hold = start(arena, 'solid');
  law(150, [drawn((random) => [random(30, 780), random(30, 420)])], (target) => {
    const ships = hold(target, 600, 10);
    const [nose] = ships[9].vertices;
    for (const ship of ships) expect(ship.vertices[0].distanceTo(nose)).toBeLessThan(0.5);
    const [way, heading] = [Vec2.from(target), nose].map((point) => point.subtract(ships[9].centroid));
    if (way.length > 60) expect(way.normalize().dot(heading.normalize())).toBeGreaterThan(0.9);
  });
});

it('the ship does not shake while the pointer creeps along a wall, or wobbles', () => {
  const hold = start(arena, 'solid');
  law(
    40,
    [drawn((random) => [new Vec2(random(30, 780), random(30, 420)), Vec2.fromAngle(random(0, 7))])],
    ([from, way]) => {
      hold(from, 300, 0);
      for (const offsetAt of [(i) => new Vec2(Math.sin(i / 5), Math.sin(i / 7)), (i) => way.scale(i / 5)]) {
        const noses = Array.from({ length: 150 }, (_, i) => hold(from.add(offsetAt(i)), 1)[0].vertices[0]);
        const moves = noses.slice(1).map((nose, i) => nose.subtract(noses[i]));
        expect(moves.filter((move, i) => i > 0 && move.dot(moves[i - 1]) < -0.1).length).toBeLessThan(3);
      }
    },
  );
});

it('on the planet, a jump leaves the ground at every step of a lap', () => {
  const step = vi.spyOn(Platformer.prototype, 'step');
  const demo = planet({ querySelector: () => ({ getContext() {}, addEventListener() {} }) });
  for (let i = 0; i < 400; i++) demo.step({ wasPressed: () => false, arrows: new Vec2(1, 0) });
  const [[mover], calls] = [step.mock.contexts, step.mock.calls.filter(([state]) => state.onFloor)];
  expect(calls.length).toBeGreaterThan(350);
  for (const [state, input, ...rest] of calls)
    expect(mover.step(state, { ...input, jump: 5.5 }, ...rest).state.isJumping).toBe(true);
});

itInFull('no ball of the horde buzzes in the doorway', () => {
  const frames = start(crowd, 'dots')([350, 170], 400);
  const isBuzzing = (ball, frame) => {
    const moves = [0, 1, 2, 3, 4, 5].map((i) =>
      frames[frame - i][ball].center.subtract(frames[frame - i - 1][ball].center),
    );
    return moves.slice(1).every((move, i) => move.dot(moves[i]) < -0.25);
  };
  const inDoorway = frames.flatMap((balls, frame) =>
    balls.flatMap(({ center }, ball) => (frame > 6 && Math.abs(center.x - 225) < 10 ? [[ball, frame]] : [])),
  );
  expect(inDoorway.length).toBeGreaterThan(5000);
  expect(inDoorway.filter(([ball, frame]) => isBuzzing(ball, frame))).toEqual([]);
});

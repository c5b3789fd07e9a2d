import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { isInside, partsOf, plainShape, plainSubject, signedDistance } from '../oracles/geometry.js';
import { viaJSON, xy } from '../support/helpers.js';
import { anyPlatformLevel } from '../support/levels.js';
import { MIRRORS } from '../support/mirrors.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, note } from '../support/shapes.js';

const shapeOf = (item) => item.shape ?? item;
const flagsOf = ({ onFloor, onLadder, canJump, trapped }) => ({ onFloor, onLadder, canJump, trapped });

/** A level in one of its four mirrorings, and a step through either form of it. */
function mirrored(level) {
  const mirror = pick(level.random, MIRRORS);
  const options = { up: mirror.up, ...level.options };
  const mover = new Platformer(options);
  const [tiled, whole] = [level.tiled, level.whole].map((items) => Scene.of(items.map(mirror.item)));
  const step = (state, input, scene = tiled) => mover.step(state, input, scene, { dt: level.dt });
  return {
    mover,
    options,
    tiled,
    whole,
    step,
    start: mover.spawn(mirror.shape(level.body)),
    up: mirror.up === '+y' ? 1 : -1,
  };
}

/** The faults of one step, as sentences. */
function faultsOf(state, input, result, { size, dt, options: { gravity } }, { whole, up }) {
  const { state: next } = result;
  const moved = next.shape.centroid.subtract(state.shape.centroid);
  const faults = [];
  const walls = [...whole].filter((item) => !item.shape);
  if (next.trapped || walls.some((wall) => isInside(next.shape, wall, 5e-5 + (size > 1 ? 2.5e-4 : 1e-5))))
    faults.push('It is in a wall.');
  // A steep face turns at most half of a fall or a jump sideways.
  const rise = Math.max(
    Math.abs(state.velocity.y) + gravity * dt,
    input.jump ?? 0,
    Math.abs(input.climb ?? 0),
  );
  const isWalking = state.onFloor && next.onFloor && !next.onLadder && !input.jump && moved.y * up >= 0;
  if (Math.abs(moved.x) > (Math.abs(input.run) + (isWalking ? 0 : rise / 2)) * dt + 1e-4)
    faults.push('It went further along x than it ran.');
  if (next.onFloor && !next.onLadder && next.velocity.y * up > 0)
    faults.push('It is on a floor while it rises.');
  for (const [name, flag] of [
    ['floor', next.onFloor],
    ['wall', next.onWall],
    ['ceiling', next.onCeiling],
  ]) {
    const contact = result[name];
    if (flag !== (contact !== null)) faults.push(`${name} disagrees with its flag.`);
    const outlines = contact
      ? [[plainShape(shapeOf(contact.item))], partsOf(next.shape).map(plainSubject)]
      : [];
    const distanceTo = (parts) => Math.min(...parts.map((plain) => signedDistance(plain, xy(contact.point))));
    if (outlines.some((parts) => Math.abs(distanceTo(parts)) > 3e-4))
      faults.push(`${name} is not where they touch.`);
  }
  if (result.floor && result.floor.normal.y * up <= 0) faults.push('Its floor does not face up.');
  return faults;
}

it('a step keeps its promises, is the same among tiles as on their outline, and replays from JSON', () => {
  law(120, [drawn(anyPlatformLevel)], (level) => {
    const game = mirrored(level);
    let [state, input] = [game.start, {}];
    for (let count = 0, held = 0; count < 250; count++, held--) {
      if (held <= 0) [input, held] = [level.anyInput(), whole(level.random, 1, 25)];
      else input = { ...input, jump: 0, drop: false };
      note(count, [...game.tiled], state, input, game.options, level.dt, [...game.whole]);
      const result = game.step(state, input);
      expect(faultsOf(state, input, result, level, game)).toEqual([]);
      const twin = game.step(state, input, game.whole).state;
      expect(twin.shape.centroid.distanceTo(result.state.shape.centroid)).toBeLessThan(level.size * 1e-3);
      expect(flagsOf(twin)).toEqual(flagsOf(result.state));
      if (count % 10 === 0)
        expect(viaJSON(game.step(game.mover.restore(viaJSON(state)), input))).toEqual(viaJSON(result));
      state = result.state;
    }
  });
});

it('a constant input settles or makes progress, and never cycles on the spot', () => {
  law(150, [drawn(anyPlatformLevel)], (level) => {
    const game = mirrored(level);
    const input = { ...level.anyInput(), jump: 0 };
    const path = [];
    for (let count = 0, state = game.start; count < 400; count++) {
      note(count, [...game.tiled], state, input, game.options, level.dt);
      ({ state } = game.step(state, input));
      const at = state.shape.centroid;
      // It is back where it was, with the same speed, after it has been somewhere else.
      const earlier = path.findLastIndex(
        (other) => other.at.distanceTo(at) < 1e-7 && other.speed === state.velocity.y,
      );
      expect(earlier >= 0 && path.slice(earlier).some((other) => other.at.distanceTo(at) > 1e-3)).toBe(false);
      path.push({ at, speed: state.velocity.y });
      if (path.length > 40) path.shift();
    }
  });
});

import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect } from 'vitest';
import { roughLevel } from './rough-levels.js';
import { note, SKIPPED } from './shapes.js';

/**
 * Plays a rough level beside a twin that should play alike, from where the body has come to stand. `twinOf` gives
 * a function that makes the twin's step of some number, and tells where its body is in the first level's terms.
 */
export function expectTwin(random, twinOf) {
  const level = roughLevel(random, true);
  const [scene, mover] = [Scene.of(level.items), new Platformer({ up: '+y', ...level.options })];
  let state = mover.spawn(level.body);
  for (let count = 0; count < 60; count++) ({ state } = mover.step(state, {}, scene));
  if (!state.onFloor) return SKIPPED;
  const twin = twinOf(level, state.shape);
  state = mover.spawn(state.shape);
  [{}, {}, ...level.inputs(4, 30).flat()].forEach((input, count) => {
    note(count, level.items, state, input, level.options);
    ({ state } = mover.step(state, input, scene));
    const apart = state.shape.centroid.distanceTo(twin(input, count + 1));
    if (!(apart < 0.01)) expect(apart).toBe(0);
  });
}

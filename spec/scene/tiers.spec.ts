import { Scene } from 'polygon-algebra/scene';
import { expect, it, vi } from 'vitest';
import { SceneWorld } from '../../src/move/world/world.js';
import { Merge } from '../../src/scene/merge.js';
import { Tier } from '../../src/scene/tier.js';
import { TierList } from '../../src/scene/tiers.js';
import { expectRefusal, square } from '../support/helpers.js';
import { seeded, whole } from '../support/random.js';
import { list } from '../support/shapes.js';

const tile = square(0, 0);
const added = (tiers, count = 1) => {
  const items = list(count, () => ({ shape: tile }));
  return tiers.with(
    items,
    items.map(({ shape }) => shape),
  );
};
const held = ({ tiers }) =>
  tiers.flatMap(({ batch, dropped }) => batch.items.filter((_, i) => !dropped.has(i)));

/** How many items one scene has indexed anew, that another has not. */
const indexedApart = (a, b) =>
  a.tiers
    .filter(({ batch }) => !b.tiers.some((tier) => tier.batch === batch))
    .reduce((sum, { batch }) => sum + batch.items.length, 0);

it('repeating a change, or replaying the last few, never repeats a large merge', () => {
  const random = seeded(5);
  let history = [added(new TierList(), 3000)];
  const items = held(history[0]);
  const changes = [];
  let [mostRepeated, mostTiers] = [0, 0];
  for (let step = 0; step < 9000; step++) {
    const gone = step > 4000 && step % 3 > 0 ? items.splice(whole(random, 0, items.length - 1), 1) : null;
    const item = { shape: tile };
    if (!gone) items.push(item);
    changes.push((tiers) => (gone ? tiers.without(gone) : tiers.with([item], [tile])));
    history = [...history.slice(-4), changes.at(-1)(history.at(-1))];
    const replayed = changes.slice(1 - history.length).reduce((tiers, change) => change(tiers), history[0]);
    mostRepeated = Math.max(mostRepeated, indexedApart(replayed, history.at(-1)));
    mostTiers = Math.max(mostTiers, history.at(-1).tiers.length);
  }
  expect(held(history.at(-1)).every((item, i) => item === items[i])).toBe(true);
  expect(history.at(-1).size).toBe(items.length);
  expect(mostRepeated).toBeLessThan(130);
  expect(mostTiers).toBeLessThan(2 * Math.log2(7000));
});

it('dropped items do not stay in memory', () => {
  let tiers = added(new TierList(), 2000);
  for (const item of held(tiers).slice(10)) tiers = tiers.without([item]);
  expect(tiers.tiers.reduce((sum, { batch }) => sum + batch.items.length, 0)).toBeLessThanOrEqual(20);
});

it('after any additions, removals and replacements, a scene answers as a fresh one of its items', () => {
  const random = seeded(6);
  let count = 0;
  const fresh = () => ({
    id: count++,
    shape: square(random(0, 300), random(0, 300)),
    velocity: [+(random() < 0.1), 0],
  });
  const items = list(400, fresh);
  let scene = Scene.of(items);
  for (let step = 0; step < 3000; step++) {
    // Every other stretch edits the same few items, as a drag does.
    const at = whole(random, 0, step % 400 < 200 ? items.length - 1 : 9);
    const [kind, item] = [random(), fresh()];
    if (kind < 0.6) scene = scene.replace(items.splice(at, 1, item)[0], item);
    else if (kind < 0.8) scene = scene.without(items.splice(at, 1));
    else scene = scene.with(items.slice(items.push(item) - 1));
    expect(scene.size).toBe(items.length);
    if (step % 23 > 0) continue;
    const answersOf = (level) => {
      const world = new SceneWorld(level);
      return [
        [...level],
        level.overlapping(square(150, 150, 200)),
        level.raycastAll([0, step / 10], [1, 0.1]),
        level.pairs().map(({ a, b }) => [a.id, b.id]),
        world.movingIds().map((id) => world.itemOf(id).id),
      ];
    };
    expect(answersOf(scene)).toEqual(answersOf(Scene.of(items)));
  }
  expect(scene.list.layers.length).toBeLessThan(12);
});

it('replace refuses an item that is not there, and a next one with no shape', () => {
  const scene = Scene.of([tile]);
  expectRefusal(() => scene.replace(square(0, 0), tile), 'out-of-range', /not in the scene/);
  expect(() => scene.replace(tile, {})).toThrow(/next must be a Polygon/);
  expect([...scene.replace(tile, { shape: tile }), ...scene]).toEqual([{ shape: tile }, tile]);
});

it('a large merge is spread over many changes', () => {
  const items = list(20_000, (i) => square(i, 0));
  const merge = new Merge([Tier.of(items, items)], 0, 100);
  const tier = merge.sources[0];
  const reads = vi.spyOn(tier, 'itemAt');
  merge.advanceTo(1);
  expect(reads.mock.calls.length).toBeLessThan(5000);
  merge.advanceTo(100);
  expect(merge.replacing([tier]).batch.tree).toEqual(tier.batch.tree);
});

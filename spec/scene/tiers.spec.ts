import { expect, it } from 'vitest';
import { TierList, totalSize } from '../../src/scene/tiers.js';
import { square } from '../support/helpers.js';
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
  expect(totalSize(history.at(-1).tiers)).toBe(items.length);
  expect(mostRepeated).toBeLessThan(130);
  expect(mostTiers).toBeLessThan(2 * Math.log2(7000));
});

it('dropped items do not stay in memory', () => {
  let tiers = added(new TierList(), 2000);
  for (const item of held(tiers).slice(10)) tiers = tiers.without([item]);
  expect(tiers.tiers.reduce((sum, { batch }) => sum + batch.items.length, 0)).toBeLessThanOrEqual(20);
});

import { beforeAll, expect, it } from 'vitest';
import { GOLDEN_HASHES, goldenHashes } from '../support/golden-run.js';

let hashes;
beforeAll(() => (hashes = goldenHashes()), 120_000);

// A change that is meant to alter some bits updates that hash. Chromium and Bun must then agree.
it.each(Object.keys(GOLDEN_HASHES))('a long run of %s gives its golden hash', (subsystem) => {
  expect(hashes[subsystem]).toBe(GOLDEN_HASHES[subsystem]);
});

import { expect, it } from 'vitest';
import { GOLDEN_HASH, goldenRun } from '../support/golden-run.js';

// A change that is meant to alter some bits updates the hash. Chromium and Bun must then agree.
it('a long run gives the golden hash', () => {
  expect(goldenRun()).toBe(GOLDEN_HASH);
});

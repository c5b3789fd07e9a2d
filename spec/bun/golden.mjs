import assert from 'node:assert/strict';
import { GOLDEN_HASH, goldenRun } from '../support/golden-run.js';

assert.ok(process.versions.bun, 'Run this with Bun.');
assert.equal(goldenRun(), GOLDEN_HASH);
console.log(`Bun ${process.versions.bun} gives the golden hash.`);

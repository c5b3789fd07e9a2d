import assert from 'node:assert/strict';
import { GOLDEN_HASHES, goldenHashes } from '../support/golden-run.js';

assert.ok(process.versions.bun, 'Run this with Bun.');
assert.deepEqual(goldenHashes(), GOLDEN_HASHES);
console.log(`Bun ${process.versions.bun} gives the golden hashes.`);

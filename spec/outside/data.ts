import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';

const folder = process.env.POLYGON_ALGEBRA_DATA;
if (!folder) console.warn('POLYGON_ALGEBRA_DATA is not set, so the specs on outside data are skipped.');

export const describeOutside = describe.skipIf(!folder);
export const outsidePath = (path) => join(folder, path);
export const readOutside = (path) => readFileSync(outsidePath(path), 'utf8');

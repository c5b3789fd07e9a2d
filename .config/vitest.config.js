import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));

const SPECS = {
  test: { include: ['spec/!(browser)/*.spec.ts'] },
  'browser-site': { include: ['spec/browser/*.spec.ts'], fileParallelism: false },
};

export default defineConfig(({ mode }) => ({
  root,
  resolve: {
    // Specs and examples import the package by its name.
    alias: [
      { find: /^polygon-algebra\/(tiled|ldtk|geojson|svg)$/, replacement: `${root}src/io/$1/index.ts` },
      { find: /^polygon-algebra(\/\w+)?$/, replacement: `${root}src$1/index.ts` },
    ],
  },
  test: {
    ...SPECS[mode],
    testTimeout: 300_000 * Math.max(1, Number(process.env.LAW_RUNS ?? 1)),
    isolate: false,
  },
}));

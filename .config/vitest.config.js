import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));

const SPECS = {
  test: { include: ['spec/!(browser)/*.spec.ts'] },
  'browser-site': { include: ['spec/browser/*.spec.ts'] },
  // The build renames internals, so these are the specs that use the public API. They have run in full on the source.
  built: {
    include: ['spec/!(browser|docs|loop)/!(kernels|orientation).spec.ts'],
    env: { LAW_RUNS: '0.2' },
  },
};

export default defineConfig(({ mode }) => ({
  root,
  resolve: {
    // Specs and examples import the package by its name.
    alias: [
      {
        find: /^polygon-algebra(\/\w+)?$/,
        replacement: root + (mode === 'built' ? 'dist$1/index.js' : 'src$1/index.ts'),
      },
    ],
  },
  test: { ...SPECS[mode], testTimeout: 300_000, isolate: false },
}));

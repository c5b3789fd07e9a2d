import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('..', import.meta.url));

export default defineConfig(({ mode }) => ({
  root,
  resolve: {
    // Specs and examples import the package by its name, and get the source.
    alias: [{ find: /^polygon-algebra(\/\w+)?$/, replacement: `${root}src$1/index.ts` }],
  },
  test: {
    include: [mode === 'browser-site' ? 'spec/browser/*.spec.ts' : 'spec/!(browser)/*.spec.ts'],
    testTimeout: 300_000,
    isolate: false,
  },
}));

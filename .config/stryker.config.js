// Each mutant runs the specs that reach it, so the laws draw fewer cases than usual.
process.env.LAW_RUNS ??= '0.05';

export default {
  plugins: ['./spec/mutation/node_modules/@stryker-mutator/vitest-runner/dist/src/index.js'],
  testRunner: 'vitest',
  vitest: { configFile: '.config/vitest.config.js', related: false },
  mutate: ['src/{math,loop,query,move}/*.ts'],
  // The wording of messages is not what this measures.
  mutator: { excludedMutations: ['StringLiteral'] },
  ignorePatterns: [
    'dist',
    'docs',
    '.cache',
    'spec/{bench,browser,bun,docs,outside,mutation,tiled,svg,geojson}',
    'spec/*/{determinism,terrain}.spec.ts',
  ],
  ignoreStatic: true,
  timeoutMS: 1500,
  reporters: ['progress-append-only', 'clear-text', 'json'],
  clearTextReporter: { reportMutants: false, reportTests: false },
  jsonReporter: { fileName: '.cache/mutation.json' },
  tempDirName: '.cache/stryker',
};

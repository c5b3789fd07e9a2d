import { readdirSync, readFileSync } from 'node:fs';

// All the mutants take many hours. MUTATE_EVERY=8 tries those that lie within every eighth
// line, and MUTATE_FROM=3 starts at another.
const every = Number(process.env.MUTATE_EVERY ?? 1);
const from = Number(process.env.MUTATE_FROM ?? 0);
const files = ['math', 'spatial', 'geometry', 'cspace', 'query', 'move'].flatMap((layer) =>
  readdirSync(`src/${layer}`, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `src/${layer}/${name}`),
);
const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .map((_, i) => `${file}:${i + 1}-${i + 1}`);

export default {
  plugins: ['./spec/mutation/node_modules/@stryker-mutator/vitest-runner/dist/src/index.js'],
  testRunner: 'vitest',
  vitest: { configFile: '.config/vitest.config.js', related: false },
  mutate: every === 1 ? files : files.flatMap(linesOf).filter((_, i) => i % every === from),
  // The wording of messages is not what this measures.
  mutator: { excludedMutations: ['StringLiteral'] },
  ignorePatterns: [
    'dist',
    'docs',
    '.cache',
    'spec/{bench,browser,bun,docs,outside,mutation,tiled,ldtk,svg,geojson}',
    'spec/boolean/terrain.spec.ts',
    // A hash notices a change, but does not judge it.
    'spec/laws/determinism.spec.ts',
  ],
  ignoreStatic: true,
  timeoutMS: 1500,
  reporters: ['progress-append-only', 'clear-text', 'json'],
  clearTextReporter: { reportMutants: false, reportTests: false },
  jsonReporter: { fileName: '.cache/mutation.json' },
  tempDirName: '.cache/stryker',
};

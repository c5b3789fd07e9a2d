// Writes dist/browser.js: every public name in one ES module that imports nothing, for pages with no bundler.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entry = '.cache/browser.js';
mkdirSync('.cache', { recursive: true });
writeFileSync(
  entry,
  Object.values(exports)
    .flatMap(({ default: file }) => (file ? `export * from '.${file}';` : []))
    .join('\n'),
);

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    emptyOutDir: false,
    lib: { entry, formats: ['es'], fileName: 'browser' },
    license: { fileName: 'browser.licenses.md' },
    // Error messages show the names of classes.
    rolldownOptions: { output: { minify: true, keepNames: true } },
  },
});

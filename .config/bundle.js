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

/** Error messages show the names of classes. */
const keepNames = { class: true, function: false };

await build({
  configFile: false,
  logLevel: 'warn',
  build: {
    emptyOutDir: false,
    lib: { entry, formats: ['es'], fileName: 'browser' },
    license: { fileName: 'browser.licenses.md' },
    rolldownOptions: {
      output: { minify: { compress: { keepNames }, mangle: { keepNames }, codegen: true } },
    },
  },
});

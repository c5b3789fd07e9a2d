// Runs and type-checks every example in the README, the guides and the doc comments.
// A line `expression; // => text` asserts that the expression prints as the text.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import ts from 'typescript';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';

const folder = resolve('.cache/examples');
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const subpaths = Object.keys(exports).filter((path) => !path.endsWith('.json'));
const filesIn = (path, ending) =>
  readdirSync(path, { recursive: path === 'src' })
    .filter((name) => name.endsWith(ending))
    .map((name) => `${path}/${name}`);

/** Doc comments leave their imports out. */
const imports = await Promise.all(
  subpaths.map(
    async (path) =>
      `import { ${Object.keys(await import(resolve(exports[path].default.replace('dist', 'src')))).join(', ')} } from 'polygon-algebra${path.slice(1)}';`,
  ),
);

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
const examples = ['README.md', ...filesIn('docs', '.md'), ...filesIn('src', '.ts')].flatMap((source) => {
  const text = readFileSync(source, 'utf8').replace(/^ *\* ?/gm, source.endsWith('.ts') ? '' : '$&');
  return [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], i) => {
    const file = `${folder}/${source.replaceAll('/', '-')}-${i}.ts`;
    const checked = code.replace(
      /^(.+); \/\/ => (.*)$/gm,
      (_, expression, printed) => `expect(String(${expression})).toBe(${JSON.stringify(printed)});`,
    );
    writeFileSync(
      file,
      `import { expect } from 'vitest';\n${source.endsWith('.ts') ? imports.join('\n') : ''}\n${checked}`,
    );
    return [`${source} #${i + 1}`, file, code];
  });
});

/** Just enough of a page for the game loops: every key is held, and frames run when asked. */
const page = { frames: [], drawn: [] };
beforeAll(() => {
  const context = { clearRect() {}, fill: (path) => page.drawn.push(path.data), stroke() {} };
  // Vue and PixiJS look at these as they load.
  vi.stubGlobal('navigator', { userAgent: '' });
  vi.stubGlobal('document', {
    createElement: () => ({}),
    querySelector: () => ({ width: 640, height: 360, getContext: () => context }),
  });
  vi.stubGlobal('Path2D', function (data) {
    this.data = data;
  });
  vi.stubGlobal(
    'addEventListener',
    (type, listener) => type === 'keydown' && ['ArrowRight', 'Space'].forEach((code) => listener({ code })),
  );
  vi.stubGlobal('requestAnimationFrame', (frame) => page.frames.push(frame));
});
afterAll(() => vi.unstubAllGlobals());

it.each(examples)('%s runs', async (_, file, code) => {
  page.drawn = [];
  await import(file);
  const isGameLoop = code.includes('requestAnimationFrame');
  expect(isGameLoop || code.includes('// =>')).toBe(true);
  if (!isGameLoop) return;
  for (let frame = 1; frame <= 200; frame++) page.frames.pop()(frame * 17);
  expect(new Set(page.drawn).size).toBeGreaterThan(30);
});

it('every example passes the strict type check', () => {
  const program = ts.createProgram(
    examples.map(([, file]) => file),
    {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      types: ['node'],
      module: ts.ModuleKind.NodeNext,
      target: ts.ScriptTarget.ES2023,
    },
  );
  expect(
    ts
      .getPreEmitDiagnostics(program)
      .map(
        ({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`,
      ),
  ).toEqual([]);
});

const run = (name, ...args) =>
  execFileSync(process.execPath, [resolve('docs/examples', name), ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

it('the example programs do their job', () => {
  expect(run('arena.js')).toMatch(/hit the pillar.*hit the crate.*still in the open/s);
  expect(run('level.js')).toMatch(/^Picked up 4 coins, and stands at y = 100\.0/);
  for (const name of ['arena.svg', 'level.svg'])
    expect(readFileSync(`${folder}/${name}`, 'utf8')).toBe(readFileSync(`docs/pictures/${name}`, 'utf8'));
});

it('the pictures in the guides are what the library draws', () => {
  run('pictures.js', 'pictures');
  for (const file of filesIn(`${folder}/pictures`, '.svg'))
    expect(readFileSync(file, 'utf8')).toBe(readFileSync(`docs/pictures/${basename(file)}`, 'utf8'));
});

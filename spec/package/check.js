// Installs the package as users would, outside the checkout, and checks that it works.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/** What importing `Polygon` may bring along: no parser. */
const CORE_PACKAGES = ['polygon-algebra', 'robust-predicates', 'flatqueue'];

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const subpaths = Object.keys(exports).filter((path) => !path.endsWith('.json'));
const scratch = mkdtempSync(join(tmpdir(), 'polygon-algebra-'));

function tryInstall(name, source) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  run(project, 'npm', 'install', '--loglevel=error', source);
  cpSync('docs/examples', project, { recursive: true });
  assert.match(run(project, process.execPath, 'arena.js'), /still in the open/);
  assert.match(run(project, process.execPath, 'level.js'), /Picked up 4 coins/);
  const script = `${subpaths.map((path) => `require('polygon-algebra${path.slice(1)}');`).join('')}
    const { Polygon } = require('polygon-algebra');
    console.log(Polygon.rectangle(0, 8, 10, 10).collide(Polygon.rectangle(0, 0, 10, 10)));`;
  assert.equal(
    run(project, process.execPath, '--no-warnings', '--input-type=commonjs', '--eval', script),
    'Penetration(2 along (0, 1))\n',
  );
  console.log(`From ${name}: works by import and by require.`);
  return project;
}

/** Compiles a file of a project with --strict, and runs it. */
function compileAndRun(project, name, ...options) {
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022', '--types', 'node'];
  const tsc = resolve('node_modules/typescript/bin/tsc');
  execFileSync(
    process.execPath,
    [tsc, ...flags, ...options, '--typeRoots', resolve('node_modules/@types'), `${name}.ts`],
    {
      cwd: project,
      stdio: 'inherit',
    },
  );
  console.log(run(project, process.execPath, `${name}.js`).trim());
}

function checkApps(tarball) {
  const project = join(scratch, 'apps');
  cpSync('spec/package/apps', project, { recursive: true });
  run(project, 'npm', 'install', '--loglevel=error', tarball);
  compileAndRun(project, 'stores', '--skipLibCheck');
  run(project, 'npx', 'jest');
  assert.ok(
    readFileSync('docs/recipes.md', 'utf8').includes(readFileSync(join(project, 'jest.config.cjs'), 'utf8')),
    'The recipes must show the Jest settings that are tried here.',
  );
}

/** With `module: commonjs`, TypeScript 5 does not read the package's `exports`. */
function checkOldResolver(project) {
  const names = subpaths.map((path) => `polygon-algebra${path.slice(1)}`);
  const imports = names.map((name, i) => `export * as part${i} from '${name}';`).join('');
  writeFileSync(join(project, 'old.ts'), imports);
  const flags =
    '--noEmit --strict --target es2022 --module commonjs --moduleResolution node10 --ignoreDeprecations 6.0';
  run(project, process.execPath, resolve('node_modules/typescript/bin/tsc'), ...flags.split(' '), 'old.ts');
  console.log('TypeScript finds every entry point with module: commonjs.');
}

/** The one file for browsers is tried away from node_modules. It is a second copy of the library too. */
async function checkBrowserFile(project) {
  const dist = join(project, 'node_modules/polygon-algebra/dist');
  cpSync(join(dist, 'browser.js'), join(scratch, 'browser.mjs'));
  const load = (...path) => import(pathToFileURL(join(...path)));
  const bundled = await load(scratch, 'browser.mjs');
  const parts = await Promise.all(subpaths.map((path) => load(dist, '..', exports[path].default)));
  const usual = Object.assign({}, ...parts);
  assert.deepEqual(Object.keys(bundled).sort(), Object.keys(usual).sort());
  assert.throws(() => usual.Scene.of([bundled.Polygon.regular(3, 1)]), /second copy of polygon-algebra/);
  assert.throws(
    () => usual.moveAndSlide(usual.Polygon.regular(3, 1), [0, 0], bundled.Scene.of([])),
    /second copy/,
  );
  const bytes = gzipSync(readFileSync(join(dist, 'browser.js')), { level: 9 }).length;
  console.log(`browser.js has every public name, in ${bytes} bytes gzipped.`);
}

function checkSourceMaps(project) {
  const script = `import { Vec2 } from 'polygon-algebra';
    try { new Vec2(NaN, 0); } catch (error) { console.log(error.stack); }`;
  const stack = run(
    project,
    process.execPath,
    '--enable-source-maps',
    '--input-type=module',
    '--eval',
    script,
  );
  const [, file, line] = /new Vec2 \((.*\.ts):(\d+)/.exec(stack);
  assert.match(readFileSync(file, 'utf8').split('\n')[line - 1], /refuseVector\(x/);
  console.log('A stack trace leads into the installed TypeScript.');
}

async function checkBundle(project) {
  const input = join(project, 'entry.js');
  writeFileSync(
    input,
    "import { Polygon, Vec2 } from 'polygon-algebra'; Object.assign(globalThis, { Polygon, Vec2 });",
  );
  const { output } = await build({
    root: project,
    configFile: false,
    logLevel: 'error',
    build: { write: false, modulePreload: false, rolldownOptions: { input } },
  });
  const packages = new Set(
    output[0].moduleIds.flatMap((id) => /.*node_modules\/([^/]+)/.exec(id)?.[1] ?? []),
  );
  assert.deepEqual(
    [...packages].filter((name) => !CORE_PACKAGES.includes(name)),
    [],
  );
  const bytes = gzipSync(output[0].code, { level: 9 }).length;
  console.log(`Polygon and Vec2 cost ${bytes} bytes, minified and gzipped, with no parser.`);
}

try {
  const tarball = join(
    scratch,
    run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1),
  );
  console.log(run('.', 'npx', 'publint', '--strict', tarball));
  run('.', 'npx', 'attw', '--profile', 'esm-only', tarball);
  const project = tryInstall('tarball', tarball);
  checkSourceMaps(project);
  checkOldResolver(project);
  await checkBrowserFile(project);
  await checkBundle(project);
  checkApps(tarball);
  tryInstall('git', `git+${pathToFileURL('.').href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

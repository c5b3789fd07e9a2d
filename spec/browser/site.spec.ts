// Drives the built site in Chromium, which is found on PATH or named by CHROMIUM.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { Polygon } from 'polygon-algebra';
import { build, preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { GOLDEN_HASHES } from '../support/golden-run.js';

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);

let browser, server;
const errors = [];

beforeAll(async () => {
  if (!executablePath) throw new Error('Install Chromium, or set CHROMIUM to its path.');
  server = await preview({
    configFile: '.config/vite.config.js',
    logLevel: 'error',
    preview: { host: '127.0.0.1', port: 0 },
  });
  browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}, 60_000);
afterAll(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(errors.splice(0)).toEqual([]);
});

async function open(path, options = { viewport: { width: 1100, height: 860 } }) {
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`),
  );
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

const captions = (page) => page.locator('section:not([hidden]) output').allTextContents();
const numbersIn = async (page) => (await captions(page)).join().match(/-?\d+/g).map(Number);
const expectCaption = (page, pattern) =>
  expect
    .poll(async () => (await captions(page)).join(' | '), { timeout: 20_000, interval: 15 })
    .toMatch(pattern);
const shoot = (page, name) => page.screenshot({ path: `.cache/screenshots/${name}.png` });

/** Where a point of the first canvas is on the page. */
async function onPage(page, width, [x, y]) {
  const box = await page.locator('section:not([hidden]) canvas').first().boundingBox();
  return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
}

async function holdUntil(page, key, pattern) {
  await page.keyboard.down(key);
  await expectCaption(page, pattern);
  await page.keyboard.up(key);
}

it('queries: shapes drag, turn and flip, and the code shown gives the answers shown', async () => {
  const page = await open('playground/');
  await expectCaption(page, /^\d.* \| \d.* \| \d/);
  await shoot(page, 'queries');
  await page.mouse.move(...(await onPage(page, 300, [235, 115])));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, 300, [145, 180])), { steps: 4 });
  await expectCaption(page, / \| null \| /);
  await page.mouse.up();
  await page.keyboard.press('KeyF');
  await expectCaption(page, /^null \| \d.* \| null$/);
  await page.keyboard.press('KeyE');
  await holdUntil(page, 'ArrowLeft', /^\d/);
  await page.waitForTimeout(200);

  const code = await page.locator('pre').textContent();
  expect(code).toMatch(/rotate\(\([1-9].*insideOut/s);
  const depths = new Function(
    'Polygon',
    `const found = [];${code.replace(/^subject.*(?=;)/gm, 'found.push($&)')}return found;`,
  )(Polygon).map(({ depth }) => depth.toFixed(1));
  expect((await captions(page)).map((caption) => caption.split(' ')[0])).toEqual(depths);
});

it('arena: the ship follows keys and pointer, and stays in the open', async () => {
  const page = await open('playground/#arena');
  await expectCaption(page, /in the open/);
  await holdUntil(page, 'ArrowUp', /1 hit, in the open/);
  await page.mouse.move(...(await onPage(page, 800, [790, 60])));
  await page.mouse.down();
  await expectCaption(page, /at \(3\d\d, .*[12] hit, in the open/);
  await shoot(page, 'arena');
});

it('platformer: the character runs, collects, jumps and climbs', async () => {
  const page = await open('playground/#platformer');
  await expectCaption(page, /at \(60, 288\), on the floor, 0 of 7/);
  await page.keyboard.press('Space');
  await expectCaption(page, /in the air/);
  await expectCaption(page, /on the floor/);
  await holdUntil(page, 'ArrowRight', /at \(767, 288\), on the floor, 3 of 7/);
  await shoot(page, 'platformer');
  while (!(await captions(page))[0].includes('on a ladder') && (await numbersIn(page))[0] > 600)
    await page.keyboard.press('ArrowLeft');
  await holdUntil(page, 'ArrowUp', /, 88\), on the floor/);
});

it('terrain: dragging carves, and the keyboard builds', async () => {
  const page = await open('playground/#terrain');
  await expectCaption(page, /loops 1/);
  const [area] = await numbersIn(page);
  await page.mouse.move(...(await onPage(page, 800, [250, 360])));
  await page.mouse.down();
  await expectCaption(page, /loops 2/);
  await page.mouse.move(...(await onPage(page, 800, [560, 320])), { steps: 20 });
  await page.mouse.up();
  await page.waitForTimeout(200);
  await shoot(page, 'terrain');
  const [carved] = await numbersIn(page);
  expect(carved).toBeLessThan(area - 4000);
  await page.keyboard.press('KeyF');
  await holdUntil(page, 'Space', new RegExp(`union: area (?!${carved})`));
  expect((await numbersIn(page))[0]).toBeGreaterThan(carved);
});

it('on a phone, every demo fits the width and answers to touch', async () => {
  const page = await open('playground/', {
    viewport: { width: 375, height: 700 },
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 2,
  });
  const taps = {
    Queries: [
      () => page.getByRole('button', { name: 'Flip inside-out' }).tap(),
      async () => (await page.locator('pre').textContent()).includes('insideOut'),
    ],
    Arena: [
      async () => page.touchscreen.tap(...(await onPage(page, 800, [130, 400]))),
      async () => (await numbersIn(page))[1] > 80,
    ],
    Platformer: [
      () => page.getByRole('button', { name: 'Right' }).tap(),
      async () => (await numbersIn(page))[0] > 60,
    ],
    Terrain: [
      async () => page.touchscreen.tap(...(await onPage(page, 800, [400, 380]))),
      async () => (await numbersIn(page))[1] === 2,
    ],
  };
  for (const [name, [tap, hasWorked]] of Object.entries(taps)) {
    await page.getByRole('link', { name, exact: true }).tap();
    await page.locator(`[data-demo="${name.toLowerCase()}"]`).waitFor();
    await expectCaption(page, /\d/);
    expect(await hasWorked()).toBe(false);
    await tap();
    await expect.poll(hasWorked, { timeout: 10_000 }).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await shoot(page, `phone-${name}`);
  }
});

it('the API pages lead to the playground and back', async () => {
  const page = await open('classes/polygon-algebra.Polygon.html');
  await shoot(page, 'api');
  await page.getByRole('link', { name: 'Playground' }).click();
  await page.getByRole('link', { name: 'Guides and API' }).click();
  await expect
    .poll(() =>
      page
        .locator('main img, .tsd-typography img')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(0);
  await shoot(page, 'home');
});

it('no link or picture within the site is dead', () => {
  const pages = readdirSync('docs/site', { recursive: true })
    .filter((name) => name.endsWith('.html'))
    .map((name) => resolve('docs/site', name));
  expect(pages.length).toBeGreaterThan(50);
  const dead = pages.flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/ (?:href|src)="(?![a-z]+:)([^"#]*)(?:#([^"]*))?"/g)].flatMap(
      ([link, path, anchor]) => {
        const target = path ? resolve(dirname(page), path) : page;
        const hasAnchor = () =>
          !anchor ||
          !target.endsWith('.html') ||
          new RegExp(`(id|data-demo)="${anchor}"`).test(readFileSync(target, 'utf8'));
        return existsSync(target) && hasAnchor() ? [] : `${page}:${link}`;
      },
    ),
  );
  expect(dead).toEqual([]);
});

it('Chromium gives the golden hashes', async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, lib: { entry: 'spec/support/golden-run.js', name: 'golden', formats: ['iife'] } },
  });
  const page = await browser.newPage();
  await page.addScriptTag({ content: output[0].code });
  expect(await page.evaluate('golden.goldenHashes()')).toEqual(GOLDEN_HASHES);
});

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { GOLDEN_HASHES } from '../support/golden-run.js';
import { open, PHONE, shoot, useBrowser } from './driver.js';

useBrowser();

const pages = readdirSync('docs/site', { recursive: true }).filter((name) => name.endsWith('.html'));

it('search finds words in guides and comments', async () => {
  const page = await open('index.html');
  await page.locator('#tsd-search-trigger').click();
  for (const [word, found] of Object.entries({ quantum: /Queries/, hole: /Region/, circle: /Circle/ })) {
    await page.locator('#tsd-search-input').fill(word);
    await expect
      .poll(() => page.locator('#tsd-search-results').textContent(), { timeout: 20_000 })
      .toMatch(found);
  }
});

it('search finds a member by the form that it prints, and closes over a result on the same page', async () => {
  const page = await open('classes/polygon-algebra.Polygon.html');
  const [dialog, first] = [page.locator('#tsd-search'), page.locator('#tsd-search-results a').first()];
  async function search(words, target) {
    await page.locator('#tsd-search-trigger').click();
    await page.locator('#tsd-search-input').fill(words);
    await expect.poll(() => first.getAttribute('href'), { timeout: 20_000 }).toMatch(target);
  }
  await search('Polygon.collide', /Polygon\.html#collide$/);
  await first.click();
  await dialog.waitFor({ state: 'hidden' });
  await search('Polygon.escape', /Polygon\.html#escape$/);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'hidden' });
  expect(page.url()).toMatch(/#escape$/);
  await search('Vec2.add', /Vec2\.html#add$/);
});

it('search puts the very name first, also as a call, or as other languages write a member', async () => {
  const page = await open('index.html');
  await page.locator('#tsd-search-trigger').click();
  for (const [words, target] of [
    ['Polygon', /Polygon\.html$/],
    ['toSVGPath', /toSVGPath\.html$/],
    ['keepInside()', /#keepinside$/],
    ['Polygon::collide', /Polygon\.html#collide$/],
    ['Scene#raycast(origin, direction)', /Scene\.html#raycast$/],
    ['~ ^ freeSpace:', /freeSpace/],
  ]) {
    await page.locator('#tsd-search-input').fill(words);
    await expect
      .poll(() => page.locator('#tsd-search-results a').first().getAttribute('href'), { timeout: 20_000 })
      .toMatch(target);
  }
});

it('a guide leads to the reference and back, and an example there has its imports', async () => {
  const page = await open('documents/The_algebra.html');
  await page.locator('.col-content').getByRole('link', { name: 'freeSpace' }).first().click();
  await page.waitForURL(/functions.*freeSpace/);
  expect(await page.locator('pre').first().innerText()).toMatch(
    /^import \{ freeSpace \} from 'polygon-algebra\/boolean';$/m,
  );
  await page
    .locator('.col-content')
    .getByRole('link', { name: /^The algebra/ })
    .click();
  await page.waitForURL(/The_algebra/);
  await page.getByRole('link', { name: 'API reference' }).click();
  await page.locator('.col-content').getByRole('link', { name: 'polygon-algebra/move' }).waitFor();
});

it('the recipe for a page with no bundler draws its shape', async () => {
  const [, html] = /```html\n(.*?)```/s.exec(readFileSync('docs/recipes.md', 'utf8'));
  const page = await open('index.html');
  await page.route('**/plain.html', (route) =>
    route.fulfill({ contentType: 'text/html', body: `<link rel="icon" href="data:,">${html}` }),
  );
  await page.route('**/browser.js', (route) => route.fulfill({ path: 'dist/browser.js' }));
  await page.goto(new URL('plain.html', page.url()).href);
  await page.locator('svg path').first().waitFor({ state: 'attached' });
});

it('the type that contacts gives has a page', async () => {
  const page = await open('classes/polygon-algebra.Polygon.html');
  expect(await page.locator('section:has(> h3#contacts) .tsd-signature a').allTextContents()).toContain(
    'Contact',
  );
});

it('collide, escape and Penetration link to each other', async () => {
  const linksIn = (page, selector) => page.locator(`${selector} .tsd-comment a`).allTextContents();
  const polygon = await open('classes/polygon-algebra.Polygon.html');
  expect(await linksIn(polygon, 'section:has(> h3#collide)')).toEqual(
    expect.arrayContaining(['escape', 'Penetration']),
  );
  expect(await linksIn(polygon, 'section:has(> h3#escape)')).toEqual(
    expect.arrayContaining(['collide', 'Penetration']),
  );
  expect(await linksIn(await open('classes/polygon-algebra.Penetration.html'), '.col-content')).toEqual(
    expect.arrayContaining(['Polygon.collide', 'Polygon.escape']),
  );
});

it('on a phone, no page scrolls sideways, the menu opens on the screen, and the front page leads to the playground', async () => {
  const page = await open('index.html', PHONE);
  const home = page.url();
  for (const name of pages.filter((name) => /^(documents|classes|functions|modules)|^index/.test(name))) {
    await page.goto(new URL(name, home).href);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(390);
  }
  await page.goto(new URL('documents/Performance.html', home).href);
  await page.locator('#tsd-toolbar-menu-trigger').tap();
  await expect
    .poll(
      async () => {
        const { x, width } = await page.locator('.col-sidebar').boundingBox();
        return Math.round(x + width);
      },
      { timeout: 10_000 },
    )
    .toBe(390);
  await page.goto(home);
  await shoot(page, 'phone-home');
  await page.getByRole('link', { name: 'Try it live' }).tap();
  await page.locator('[data-demo="queries"]').waitFor();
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
  expect(pages.length).toBeGreaterThan(50);
  const dead = pages
    .map((name) => resolve('docs/site', name))
    .flatMap((page) =>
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
  const page = await open('index.html');
  await page.addScriptTag({ content: output[0].code });
  expect(await page.evaluate('golden.goldenHashes()')).toEqual(GOLDEN_HASHES);
});

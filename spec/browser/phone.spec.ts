import { expect, it } from 'vitest';
import { open, PHONE, shoot, useBrowser } from './driver.js';
import { captionsOfFrames, expectCaption, fingersOn, numbersIn, onPage } from './playground.js';

useBrowser();

it('on a phone, every demo fits the width and answers to touch', async () => {
  const page = await open('playground/', PHONE);
  const taps = {
    Queries: [
      () => page.getByRole('button', { name: 'Flip inside-out' }).tap(),
      async () => (await page.locator('pre').textContent()).includes('negate'),
    ],
    Arena: [
      async () => page.touchscreen.tap(...(await onPage(page, 450, [130, 400]))),
      async () => (await numbersIn(page))[1] > 80,
    ],
    Platformer: [
      () => page.getByRole('button', { name: 'Right' }).tap(),
      async () => (await numbersIn(page))[0] > 60,
    ],
    Terrain: [
      async () => page.touchscreen.tap(...(await onPage(page, 450, [200, 380]))),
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
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    const picture = await page.locator('section:not([hidden]) canvas').first().boundingBox();
    expect(Math.min(picture.width, picture.height)).toBeGreaterThan(270);
    const caption = page.locator('section:not([hidden]) output').first();
    expect(
      await caption.evaluate((output) => parseFloat(getComputedStyle(output).fontSize)),
    ).toBeGreaterThanOrEqual(14);
    await shoot(page, `phone-${name}`);
  }
});

it('on a phone, a thumb that slides from one arrow to the other changes direction', async () => {
  const page = await open('playground/#platformer', PHONE);
  await expectCaption(page, /on the floor/);
  const touch = await fingersOn(page);
  async function putThumb(type, name) {
    const { x, y, width, height } = await page.getByRole('button', { name, exact: true }).boundingBox();
    await touch(type, [x + width / 2, y + height / 2]);
  }
  await putThumb('touchStart', 'Right');
  await expectCaption(page, /at \(\d{3},/);
  await putThumb('touchMove', 'Left');
  await expectCaption(page, /at \(33,/);
});

it('the first answer is on the first screen', async () => {
  const page = await open('playground/', { ...PHONE, viewport: { width: 390, height: 664 } });
  await expectCaption(page, /^\d/);
  const { y, height } = await page.locator('output').first().boundingBox();
  expect(y + height).toBeLessThan(500);
  await shoot(page, 'phone-first-screen');
});

it('the arena stands still under a held finger', async () => {
  const page = await open('playground/#arena', PHONE);
  await expectCaption(page, /in the open/);
  await (
    await fingersOn(page)
  )('touchStart', await onPage(page, 450, [400, 230]));
  await expectCaption(page, /^at \(400, 230\)/);
  expect((await captionsOfFrames(page, 30)).at(-1)).toMatch(/^at \(400, 230\)/);
});

it('a second finger on the terrain carves nothing', async () => {
  const page = await open('playground/#terrain', PHONE);
  await expectCaption(page, /loops 1/);
  const touch = await fingersOn(page);
  const [first, second] = [await onPage(page, 450, [80, 380]), await onPage(page, 450, [360, 380])];
  await touch('touchStart', first);
  await expectCaption(page, /loops 2/);
  const [area] = await numbersIn(page);
  await touch('touchStart', first, second);
  await touch('touchMove', first, [second[0] + 9, second[1]]);
  await captionsOfFrames(page, 5);
  expect((await numbersIn(page))[0]).toBe(area);
});

it('the terrain fits the screen, and carves where it is touched, however the phone is turned', async () => {
  const page = await open('playground/#terrain', PHONE);
  const canvas = page.locator('section:not([hidden]) canvas');
  for (const [width, height, shown] of [
    [800, 390, 800],
    [390, 800, 450],
  ]) {
    await page.setViewportSize({ width, height });
    await captionsOfFrames(page, 5);
    await canvas.scrollIntoViewIfNeeded();
    const box = await canvas.boundingBox();
    expect(box.width / box.height).toBeCloseTo(shown / 450, 1);
    expect(box.height).toBeLessThan(height - 100);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    expect((await numbersIn(page))[2]).toBeLessThan(shown);
    await page.touchscreen.tap(...(await onPage(page, shown, [shown - 50, 380])));
    await expect
      .poll(async () => Math.abs((await numbersIn(page))[2] - shown + 50), { timeout: 10_000 })
      .toBeLessThan(4);
    await shoot(page, `phone-terrain-${width}`);
  }
});

it('the ship stays in view under a held finger', async () => {
  const page = await open('playground/#arena', PHONE);
  await expectCaption(page, /in the open/);
  const touch = await fingersOn(page);
  await touch('touchStart', await onPage(page, 450, [400, 230]));
  await touch('touchMove', await onPage(page, 450, [460, 280]));
  await expectCaption(page, /^at \([5-7]\d\d, /);
  const [x, left] = await page.evaluate(() => {
    const section = document.querySelector('[data-demo="arena"]');
    const { a, e } = section.querySelector('canvas').getContext('2d').getTransform();
    return [Number(/\d+/.exec(section.querySelector('output').value)), -e / a];
  });
  expect(x - left).toBeLessThan(425);
});

it('a second thumb works the other flipper, and still does when the first is lifted', async () => {
  const page = await open('playground/#flipper', PHONE);
  await expectCaption(page, /ball/);
  const touch = await fingersOn(page);
  const [left, right] = [await onPage(page, 450, [60, 400]), await onPage(page, 450, [390, 400])];
  await touch('touchStart', left);
  await expectCaption(page, /left up/);
  await touch('touchStart', left, right);
  await expectCaption(page, /left and right up/);
  await touch('touchEnd', left);
  await expectCaption(page, /, right up/);
});

it('in Queries, a swipe on the background scrolls the page, and moves no shape', async () => {
  const page = await open('playground/', PHONE);
  await expectCaption(page, /^\d/);
  const code = await page.locator('pre').textContent();
  const touch = await fingersOn(page);
  const [x, y] = await onPage(page, 300, [25, 270]);
  await touch('touchStart', [x, y]);
  for (let i = 1; i <= 10; i++) await touch('touchMove', [x, y - 15 * i]);
  await touch('touchEnd');
  await expect.poll(() => page.evaluate('scrollY'), { timeout: 10_000 }).toBeGreaterThan(50);
  expect(await page.locator('pre').textContent()).toBe(code);
});

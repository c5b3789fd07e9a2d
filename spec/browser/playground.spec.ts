import * as core from 'polygon-algebra';
import { expect, it } from 'vitest';
import { errors, open, PHONE, shoot, useBrowser } from './driver.js';

useBrowser();

const captions = (page) => page.locator('section:not([hidden]) output').allTextContents();
const numbersIn = async (page) => (await captions(page)).join().match(/-?\d+/g).map(Number);
const expectCaption = (page, pattern) =>
  expect
    .poll(async () => (await captions(page)).join(' | '), { timeout: 30_000, interval: 15 })
    .toMatch(pattern);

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

async function drag(page, width, from, to) {
  await page.mouse.move(...(await onPage(page, width, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, width, to)));
  await page.mouse.up();
}

/** The caption in each of the next frames. */
const captionsOfFrames = (page, count) =>
  page.evaluate(async (left) => {
    const seen = [];
    while (left-- > 0) {
      await new Promise(requestAnimationFrame);
      seen.push(document.querySelector('section:not([hidden]) output').value);
    }
    return seen;
  }, count);

async function expectCodeToGiveCaptions(page) {
  const code = await page.locator('pre').textContent();
  const depths = new Function(
    ...Object.keys(core),
    `const found = [];${code.replace(/^subject.*(?=;)/gm, 'found.push($&)')}return found;`,
  )(...Object.values(core)).map((found) => found?.depth.toFixed(1) ?? 'null');
  expect((await captions(page)).map((caption) => caption.split(' ')[0])).toEqual(depths);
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

  expect(await page.locator('pre').textContent()).toMatch(/rotate\(\([1-9].*negate/s);
  await expectCodeToGiveCaptions(page);
});

it('queries: round shapes and a region are among the pairs', async () => {
  const page = await open('playground/');
  for (const made of [
    /new Circle.*Polygon/s,
    /new Capsule.*new Circle/s,
    /new Region/,
    /100, 120/,
    /200, 130/,
  ]) {
    await page.getByRole('button', { name: 'Other shapes' }).click();
    await expect.poll(() => page.locator('pre').textContent(), { timeout: 10_000 }).toMatch(made);
    await expectCodeToGiveCaptions(page);
    if (made.test('new Region')) await shoot(page, 'region');
  }
});

it('queries: a shape that is dragged off the picture stays in reach', async () => {
  const page = await open('playground/');
  await expectCaption(page, /^\d/);
  await drag(page, 300, [235, 115], [800, 500]);
  await expectCaption(page, /^null \| \d/);
  await drag(page, 300, [280, 280], [145, 170]);
  await expectCaption(page, /^\d.* \| null \| /);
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

it('arena: the ship comes to rest when the pointer is held just inside a corner', async () => {
  const page = await open('playground/#arena');
  for (const corner of [
    [36, 36],
    [324, 36],
    [42, 34],
  ]) {
    await page.mouse.move(...(await onPage(page, 800, corner)));
    await page.mouse.down();
    await captionsOfFrames(page, 150);
    expect(new Set(await captionsOfFrames(page, 30)).size).toBe(1);
    const [x, y] = await numbersIn(page);
    expect(Math.hypot(x - corner[0], y - corner[1])).toBeLessThan(35);
    await page.mouse.up();
  }
});

it('crowd: it passes the swinging door both ways, and nobody is ever in a wall', async () => {
  const page = await open('playground/#crowd');
  await expectCaption(page, /left/);
  expect((await captionsOfFrames(page, 200)).filter((caption) => !/ 0 in a wall/.test(caption))).toEqual([]);
  await shoot(page, 'crowd');
  await expectCaption(page, /^\d left/);
  await page.mouse.click(...(await onPage(page, 450, [80, 260])));
  await expectCaption(page, /^[3-6]\d left.* 0 in a wall/);
});

it('platformer: the seesaw rocks a rider, and the conveyor carries one', async () => {
  const page = await open('playground/#platformer');
  await expectCaption(page, /on the floor/);
  await page.keyboard.press('Space');
  await expectCaption(page, /on the seesaw/);
  const rocked = await captionsOfFrames(page, 60);
  expect(rocked.filter((caption) => !caption.includes('on the seesaw'))).toEqual([]);
  expect(new Set(rocked).size).toBeGreaterThan(1);
  await holdUntil(page, 'ArrowRight', /at \(4[1-6]\d, 282\), on the conveyor/);
  await expectCaption(page, /at \(3\d\d, \d+\), on the floor/);
});

it('platformer: the character runs, collects, jumps and climbs', async () => {
  const page = await open('playground/#platformer');
  await expectCaption(page, /at \(60, 288\), on the floor, 0 of 7/);
  await page.keyboard.press('Space');
  await expectCaption(page, /in the air/);
  await expectCaption(page, /on the seesaw/);
  await holdUntil(page, 'ArrowDown', /on the floor/);
  await holdUntil(page, 'ArrowRight', /at \(767, 288\), on the floor, 3 of 7/);
  await shoot(page, 'platformer');
  while ((await numbersIn(page))[0] > 667) await page.keyboard.press('ArrowLeft');
  await holdUntil(page, 'ArrowUp', /, 88\), on the floor/);

  // From the top plank, a double jump would clear the wall if the level had no roof.
  await page.keyboard.down('ArrowRight');
  await page.keyboard.press('Space');
  await captionsOfFrames(page, 14);
  await page.keyboard.press('Space');
  await expectCaption(page, /at \(767, 288\), on the floor/);
  await page.keyboard.up('ArrowRight');
  await page.getByRole('button', { name: 'Restart' }).click();
  await expectCaption(page, /at \(60, 288\), on the floor, 0 of 7/);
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

it('terrain: two clicks make two holes, a fast drag makes one, and the buttons show the mode', async () => {
  const page = await open('playground/#terrain');
  await expectCaption(page, /loops 1/);
  for (const x of [100, 170]) await page.mouse.click(...(await onPage(page, 800, [x, 380])));
  await expectCaption(page, /loops 3/);
  const [area] = await numbersIn(page);
  await drag(page, 800, [300, 380], [700, 380]);
  await expect
    .poll(async () => (await numbersIn(page))[0], { timeout: 10_000 })
    .toBeLessThan(area - 400 * 52);
  expect((await numbersIn(page))[1]).toBe(4);

  const mode = () => page.getByRole('button', { pressed: true }).textContent();
  expect(await mode()).toBe('Carve');
  await page.getByRole('button', { name: 'Build' }).click();
  await expect.poll(mode, { timeout: 10_000 }).toBe('Build');
});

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
  const touch = await page.context().newCDPSession(page);
  async function putThumb(type, name) {
    const { x, y, width, height } = await page.getByRole('button', { name, exact: true }).boundingBox();
    await touch.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: [{ x: x + width / 2, y: y + height / 2 }],
    });
  }
  await putThumb('touchStart', 'Right');
  await expectCaption(page, /at \(\d{3},/);
  await putThumb('touchMove', 'Left');
  await expectCaption(page, /at \(33,/);
});

it('a demo that fails says so, at its start or later, and the others go on', async () => {
  const page = await open('playground/#arena', undefined, () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind) {
      if (this.closest('[data-demo="arena"]')) throw new Error('No canvas');
      return this.closest('[data-demo="crowd"]') ? null : getContext.call(this, kind);
    };
  });
  await expectCaption(page, /has stopped: Error: No canvas/);
  await page.getByRole('link', { name: 'Crowd' }).click();
  await expectCaption(page, /has stopped: TypeError/);
  await page.getByRole('link', { name: 'Platformer' }).click();
  await expectCaption(page, /on the floor/);
  expect(errors.splice(0)).toHaveLength(2);
});

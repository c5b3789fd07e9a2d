// Reads and works the playground's demos.
import { expect } from 'vitest';

export const captions = (page) => page.locator('section:not([hidden]) output').allTextContents();
export const numbersIn = async (page) => (await captions(page)).join().match(/-?\d+/g).map(Number);
export const expectCaption = (page, pattern) =>
  expect
    .poll(async () => (await captions(page)).join(' | '), { timeout: 30_000, interval: 15 })
    .toMatch(pattern);

/** Where a point of the first canvas is on the page. */
export async function onPage(page, width, [x, y]) {
  const box = await page.locator('section:not([hidden]) canvas').first().boundingBox();
  return [box.x + (x * box.width) / width, box.y + (y * box.width) / width];
}

export async function holdUntil(page, key, pattern) {
  await page.keyboard.down(key);
  await expectCaption(page, pattern);
  await page.keyboard.up(key);
}

export async function drag(page, width, from, to) {
  await page.mouse.move(...(await onPage(page, width, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, width, to)));
  await page.mouse.up();
}

/** The caption in each of the next frames. */
export const captionsOfFrames = (page, count) =>
  page.evaluate(async (left) => {
    const seen = [];
    while (left-- > 0) {
      await new Promise(requestAnimationFrame);
      seen.push(document.querySelector('section:not([hidden]) output').value);
    }
    return seen;
  }, count);

/** Puts fingers down, moves them or lifts them, at points of the page. Each keeps its place in the list as its id. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...points) =>
    session.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
}

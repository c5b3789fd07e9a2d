import * as core from 'polygon-algebra';
import { expect, it } from 'vitest';
import { errors, open, shoot, useBrowser } from './driver.js';
import {
  captions,
  captionsOfFrames,
  drag,
  expectCaption,
  holdUntil,
  numbersIn,
  onPage,
} from './playground.js';

useBrowser();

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

it('queries: Flip shows its state and ends with the pair, and the marks are explained', async () => {
  const page = await open('playground/');
  const flip = page.getByRole('button', { name: 'Flip inside-out' });
  await flip.click();
  await expect.poll(() => flip.getAttribute('aria-pressed'), { timeout: 10_000 }).toBe('true');
  await page.getByRole('button', { name: 'Other shapes' }).click();
  await expect.poll(() => flip.getAttribute('aria-pressed'), { timeout: 10_000 }).toBe('false');
  expect(await page.locator('pre').textContent()).not.toMatch(/negate/);
  expect(await page.locator('section:not([hidden])').innerText()).toMatch(
    /yellow line is the edge.*trapped means/s,
  );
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

it.each([
  [
    [600, 280],
    [210, 160],
  ],
  [
    [170, 310],
    [390, 180],
  ],
  [
    [420, 210],
    [320, 100],
  ],
])('arena: held at %j and then at %j, the ship does not snag', async (first, second) => {
  const page = await open('playground/#arena');
  await page.mouse.move(...(await onPage(page, 800, first)));
  await page.mouse.down();
  await captionsOfFrames(page, 240);
  await page.mouse.move(...(await onPage(page, 800, second)));
  await expect
    .poll(async () => ((at) => Math.hypot(at[0] - second[0], at[1] - second[1]))(await numbersIn(page)), {
      timeout: 20_000,
    })
    .toBeLessThan(30);
});

it('arena: the ship does not shake while the pointer creeps along a wall, or wobbles in a corner', async () => {
  const page = await open('playground/#arena');
  for (const pointAt of [
    (i) => [150 - i / 2, 34],
    (i) => [38 + 2 * Math.sin(i / 4), 38 + 2 * Math.cos(i / 5)],
  ]) {
    await page.mouse.move(...(await onPage(page, 800, pointAt(0))));
    await page.mouse.down();
    await captionsOfFrames(page, 90);
    const places = [];
    for (let i = 0; i < 40; i++) {
      await page.mouse.move(...(await onPage(page, 800, pointAt(i))));
      places.push(await numbersIn(page));
    }
    const moves = places.slice(1).map(([x, y], i) => new core.Vec2(x, y).subtract(places[i].slice(0, 2)));
    expect(moves.filter((move, i) => i > 0 && move.dot(moves[i - 1]) < -1)).toEqual([]);
    await page.mouse.up();
  }
});

it('a key still counts when the other key for its direction is let go', async () => {
  const page = await open('playground/#platformer');
  await page.keyboard.down('KeyD');
  await page.keyboard.press('ArrowRight');
  await expectCaption(page, /at \([3-7]\d\d,/);
});

it('a picture takes a drag after all the text has been selected', async () => {
  const page = await open('playground/#terrain');
  await expectCaption(page, /loops 1/);
  await page.keyboard.press('Control+KeyA');
  await page.mouse.move(...(await onPage(page, 800, [200, 380])));
  await page.mouse.down();
  await page.mouse.move(...(await onPage(page, 800, [600, 380])), { steps: 10 });
  await expectCaption(page, /brush \((599|60[01]), /);
});

it.each([
  [1280, 800],
  [390, 720],
])('at %d × %d, every button is on the first screen', async (width, height) => {
  const page = await open('playground/', { viewport: { width, height } });
  for (const tab of await page.locator('nav a').all()) {
    await tab.click();
    await captionsOfFrames(page, 3);
    const bottoms = await page
      .locator('section:not([hidden]) button')
      .evaluateAll((buttons) => buttons.map((button) => button.getBoundingClientRect().bottom + scrollY));
    expect(Math.max(0, ...bottoms), await tab.textContent()).toBeLessThanOrEqual(height);
    await shoot(page, `first-screen-${width}-${await tab.textContent()}`);
  }
});

it('room: a piece drags and stays within the walls, its free space follows, and Spread parts them all', async () => {
  const page = await open('playground/#room');
  await expectCaption(page, /^desk at \(110, 355\).* 4 overlap/);
  const [, , deskShare] = await numbersIn(page);
  await drag(page, 450, [280, 230], [-50, 230]);
  await expectCaption(page, /^stool at \(38, 22\d\).* 3 overlap/);
  expect((await numbersIn(page))[2]).toBeGreaterThan(deskShare);
  await page.getByRole('button', { name: 'Spread' }).click();
  await expectCaption(page, /^stool at \(38, 22\d\).* 0 overlap/);
});

it('crowd: it passes the swinging door both ways, and nobody is ever in a wall', async () => {
  const page = await open('playground/#crowd');
  await expectCaption(page, /left/);
  expect((await captionsOfFrames(page, 200)).filter((caption) => !/ 0 in a wall/.test(caption))).toEqual([]);
  await shoot(page, 'crowd');
  const [left, right] = await numbersIn(page);
  expect(left + right).toBe(1200);
  await expectCaption(page, /^\d?\d?\d left/);
  await page.mouse.click(...(await onPage(page, 450, [80, 260])));
  await expectCaption(page, /^1\d\d\d left.* 0 in a wall/);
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

it('platformer: a jump on a ladder goes on while up is held', async () => {
  const page = await open('playground/#platformer');
  await holdUntil(page, 'ArrowRight', /at \(767, 288\)/);
  while ((await numbersIn(page))[0] > 667) await page.keyboard.press('ArrowLeft');
  await page.keyboard.down('ArrowUp');
  await expectCaption(page, /, 2[0-7]\d\), on a ladder/);
  const seen = captionsOfFrames(page, 30);
  await page.keyboard.press('Space');
  expect((await seen).filter((caption) => caption.includes('in the air')).length).toBeGreaterThan(3);
});

it('planet: the walker goes all the way round on the ground, and jumps', async () => {
  const page = await open('playground/#planet');
  await expectCaption(page, /^0° round, on the ground/);
  await page.keyboard.down('ArrowRight');
  for (const degrees of [/^1[0-7]\d°/, /^2\d\d°/, /^3\d\d°/, /^\d\d°/]) await expectCaption(page, degrees);
  await page.keyboard.up('ArrowRight');
  await shoot(page, 'planet');
  await page.keyboard.press('Space');
  await expectCaption(page, /in the air/);
  await expectCaption(page, /on the ground/);
});

it('planet: a jump works at every point of a lap', async () => {
  const page = await open('playground/#planet');
  await expectCaption(page, /^0° round, on the ground/);
  await page.keyboard.down('ArrowRight');
  // The page itself presses the key, as soon as the walker has landed.
  const leftGround = await page.evaluate(async () => {
    const caption = document.querySelector('[data-demo="planet"] output');
    const frames = async (count) =>
      count > 0 && (await new Promise(requestAnimationFrame), frames(count - 1));
    const results = [];
    while (results.length < 10) {
      while (!caption.value.includes('ground')) await frames(1);
      for (const type of ['keydown', 'keyup']) dispatchEvent(new KeyboardEvent(type, { code: 'Space' }));
      await frames(4);
      results.push(caption.value.includes('air'));
    }
    return results;
  });
  expect(leftGround).toEqual(Array(10).fill(true));
});

it('flipper: a flip sends the ball up the table, and counts as one strike', async () => {
  const page = await open('playground/#flipper');
  // The page itself presses the key, as the ball is on the flipper for a fraction of a second.
  await page.evaluate(async () => {
    const caption = document.querySelector('[data-demo="flipper"] output');
    while (!/at \(1[6-9]\d, 3/.test(caption.value)) await new Promise(requestAnimationFrame);
    dispatchEvent(new KeyboardEvent('keydown', { code: 'ArrowLeft' }));
  });
  await expectCaption(page, /, [12]?\d\d\), 1 strikes/);
  expect((await captionsOfFrames(page, 20)).at(-1)).toMatch(/ 1 strikes/);
  await shoot(page, 'flipper');
});

it('knife: a drag cuts the wheel and loses no area, even if it ends on the wheel', async () => {
  const page = await open('playground/#knife');
  await expectCaption(page, /^1 part/);
  const area = /area [\d.]+/.exec((await captions(page))[0])[0];
  await drag(page, 450, [20, 200], [130, 213]);
  await expectCaption(page, new RegExp(`^2 parts, ${area}`));
  await page.keyboard.press('Space');
  await page.getByRole('button', { name: 'Convex parts' }).click();
  await expectCaption(page, new RegExp(`^4 parts, ${area}, \\d+ convex`));
  await shoot(page, 'knife');
});

it('terrain: a right click does not carve, and the brush and the crate stay in the picture', async () => {
  const page = await open('playground/#terrain');
  await expectCaption(page, /loops 1/);
  await page.mouse.click(...(await onPage(page, 800, [300, 380])), { button: 'right' });
  expect((await captionsOfFrames(page, 5)).at(-1)).toMatch(/loops 1/);
  await holdUntil(page, 'ArrowUp', /brush \(400, 26\)/);
  await page.keyboard.press('KeyF');
  for (let y = 240; y > 0; y -= 40) await drag(page, 800, [10, y], [790, y]);
  for (const caption of await captionsOfFrames(page, 20))
    expect(Number(/crate \(\d+, (-?\d+)/.exec(caption)[1])).toBeGreaterThanOrEqual(9);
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

it('terrain: Restart puts everything back', async () => {
  const page = await open('playground/#terrain');
  await expectCaption(page, /crate \([2-9]\d\d/);
  const [start] = (await captions(page))[0].split(', crate');
  await page.keyboard.press('KeyF');
  await drag(page, 800, [300, 80], [700, 80]);
  await expectCaption(page, /^union.*loops 2/);
  await page.getByRole('button', { name: 'Restart' }).click();
  await expectCaption(page, /crate \(1\d\d/);
  expect((await captions(page))[0]).toContain(start);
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

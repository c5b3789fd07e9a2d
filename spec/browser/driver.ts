// Serves the built site, and drives it in Chromium, which is found on PATH or named by CHROMIUM.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { preview } from 'vite';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';

export const PHONE = {
  viewport: { width: 390, height: 800 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

const executablePath =
  process.env.CHROMIUM ??
  process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);

let browser, server;
/** What the pages have thrown or logged. A spec that expects any takes them out. */
export const errors = [];

export function useBrowser() {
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
}

export async function open(path, options = { viewport: { width: 1100, height: 1000 } }, prepare) {
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => message.type() === 'error' && errors.push(`${message.text()} ${message.location().url}`),
  );
  if (prepare) await page.addInitScript(prepare);
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

export const shoot = (page, name) => page.screenshot({ path: `.cache/screenshots/${name}.png` });

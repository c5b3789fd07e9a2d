import { readFileSync } from 'node:fs';
import { GeometryError, Polygon } from 'polygon-algebra';
import { expect } from 'vitest';

export const box = (x0, x1, y0, y1) => Polygon.rectangle(x0, y0, x1 - x0, y1 - y0);

/** A square by its centre. */
export const square = (x, y, size = 10) => Polygon.rectangle(x - size / 2, y - size / 2, size, size);

export const xy = ({ x, y }) => [x, y];

export function expectPoint(point, x, y, digits = 9) {
  expect(xy(point)).toEqual([expect.closeTo(x, digits), expect.closeTo(y, digits)]);
}

export function expectRefusal(action, code, message = /./) {
  expect(action).toThrow(GeometryError);
  expect(action).toThrow(expect.objectContaining({ code, message: expect.stringMatching(message) }));
}

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

export const parseLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const viaJSON = (value) => JSON.parse(JSON.stringify(value));

/** The length of a way out: 0 if there is no need, and `Infinity` if there is none. */
export const depthOf = (found) => (found?.trapped ? Infinity : (found?.depth ?? 0));

export const endsOf = ({ start, end }) => [xy(start), xy(end)];

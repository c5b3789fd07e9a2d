import { expect, test } from '@jest/globals';
import { type AnyShape, Circle } from 'polygon-algebra';

test('a test in TypeScript is compiled too', () => {
  const ball: AnyShape = new Circle([0, 0], 2);
  expect(ball.contains([1, 1])).toBe(true);
});

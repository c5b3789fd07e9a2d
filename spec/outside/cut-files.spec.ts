import { readFileSync } from 'node:fs';
import { fromSVG } from 'polygon-algebra/svg';
import { expect, it } from 'vitest';
import { describeOutside, outsidePath, readOutside } from './data.js';

describeOutside('cut files made by others', () => {
  it('have the parts, holes and area that a flood fill of their pictures found', () => {
    const files = Object.entries(JSON.parse(readOutside('data/laser/expected.json')).files);
    expect(files).toHaveLength(14);
    for (const [name, { parts, holes, area }] of files) {
      const { items } = fromSVG(readFileSync(outsidePath(`data/laser/${name}`)), { strokes: 'outline' });
      const shapes = items.filter(({ stroke }) => stroke !== 'none').map(({ shape }) => shape);
      const sumOf = (measure) => shapes.reduce((sum, shape) => sum + measure(shape), 0);
      expect([name, shapes.length, sumOf(({ loops }) => (loops?.length ?? 1) - 1)]).toEqual([
        name,
        parts,
        holes,
      ]);
      expect(Math.abs(sumOf((shape) => shape.area) / area - 1), name).toBeLessThan(0.01);
    }
  });
});

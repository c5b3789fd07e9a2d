import { Polygon } from 'polygon-algebra';
import { expect, it } from 'vitest';
import { distanceToRings, windingAround } from '../oracles/geometry.js';
import { expectKnownDepth } from '../support/cases.js';
import { parseLines } from '../support/helpers.js';
import { seeded } from '../support/random.js';
import { describeOutside, readOutside } from './data.js';

describeOutside('depths that others computed', () => {
  it('agrees with GEOS on 1,700 pairs', () => {
    const cases = parseLines(readOutside('cases/separation.jsonl'));
    expect(cases).toHaveLength(1700);
    cases.forEach(expectKnownDepth);
  });

  it('agrees with the suites of dyn4j, Arcade and SAT.js', () => {
    const cases = parseLines(readOutside('cases/peers.jsonl'));
    expect(cases).toHaveLength(45);
    for (const { source, subject, collider, depth, normal, distance, touching, tol } of cases) {
      const [a, b] = [Polygon.solid(subject), Polygon.solid(collider)];
      const found = a.separation(b);
      expect(found === null, source).toBe(depth === null);
      if (found) expect(Math.abs(found.depth - depth), source).toBeLessThan(tol);
      if (normal) expect(found.normal.distanceTo(normal), source).toBeLessThan(tol);
      if (distance) expect(Math.abs(a.gap(b).length - distance), source).toBeLessThan(tol);
      if (touching) {
        expect(a.gap(b), source).toBe(null);
        expect(a.contacts(b).length, source).toBeGreaterThan(0);
      }
    }
  });

  it.each(['albano', 'dagli', 'fu', 'mao', 'marques'])(
    'agrees with the no-fit polygons of ESICUP %s',
    (name) => {
      const pieces = JSON.parse(readOutside(`data/esicup/${name}.json`)).rings.map(
        (ring) => new Polygon(ring),
      );
      const random = seeded(1);
      for (const { subject, collider, ring } of JSON.parse(readOutside(`data/esicup/${name}.nfp.json`))
        .nfps) {
        const [xs, ys] = [0, 1].map((axis) => ring.map((point) => point[axis]));
        for (let i = 0; i < 25; i++) {
          const move = [random(Math.min(...xs), Math.max(...xs)), random(Math.min(...ys), Math.max(...ys))];
          const published = windingAround([ring], move) === 0 ? 0 : distanceToRings([ring], move);
          const depth = pieces[subject].translate(move).separation(pieces[collider])?.depth ?? 0;
          // Both coordinates of the published rings are rounded to 0.1.
          expect(Math.abs(depth - published)).toBeLessThan(0.05 * Math.SQRT2);
        }
      }
    },
  );
});

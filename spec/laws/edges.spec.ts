// Every query that names an edge names one that is touched or nearest, and none that is as near faces the subject more.
import { Polygon, Vec2 } from 'polygon-algebra';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { clearance, distanceToEdge, plainSubject } from '../oracles/geometry.js';
import { box, endsOf, xy } from '../support/helpers.js';
import { pick, whole } from '../support/random.js';
import {
  anyDirection,
  anyPoint,
  AS_DRAWN,
  clearPair,
  drawn,
  gridConvex,
  law,
  list,
  note,
  SKIPPED,
  turnedFrame,
} from '../support/shapes.js';

const source = drawn((random) => random);
const edgesOf = (shape) => (shape.loops ?? [shape]).flatMap((loop) => loop.edges);
const distanceBetween = (subject, edge) =>
  clearance(plainSubject(subject), { rings: [endsOf(edge)], isThin: true, radius: 0 });

/** A subject that is clear of a collider with edges, and as often touches it as not. */
function flatPair(random) {
  for (let count = 0; count < 20; count++) {
    const [a, b, frame] = clearPair(random);
    if (b.radius === undefined && !a.overlaps(b) && frame.digits === 9)
      return [random() < 0.5 ? a : a.restOn(b), b, frame];
  }
  return [box(0, 1, 0, 1), box(1, 2, 0, 1), AS_DRAWN];
}

/** `edges` are those of the real surface. */
function expectMostFacing({ edge, point, normal }, edges) {
  expect(distanceToEdge(endsOf(edge), xy(point))).toBeLessThan(3e-4);
  const rivals = edges.filter((other) => distanceToEdge(endsOf(other), xy(point)) < 1e-9);
  expect(edge.normal.dot(normal)).toBeGreaterThan(
    Math.max(...rivals.map((other) => other.normal.dot(normal))) - 1e-4,
  );
}

it('contacts, sweeps, turns and rays name the edge through their point that faces their normal most', () => {
  law(
    2500,
    [drawn(flatPair), source],
    ([a, b, frame], random) => {
      const delta = Vec2.from(frame.direction(anyDirection(random))).scale(9);
      const hits = [
        ...a.contacts(b),
        a.sweep(b, delta),
        a.sweepTurn(b, 2),
        b.raycast(frame.point(anyPoint(random)), delta),
      ].filter((hit) => hit && !hit.startsInside);
      note(delta, hits);
      for (const hit of hits) expectMostFacing(hit, edgesOf(b));
      if (hits.length === 0) return SKIPPED;
    },
    { keeps: 0.8 },
  );
});

it('a way out names the edge of a contact that it ends in, and none of those faces the way more', () => {
  law(
    2000,
    [drawn(flatPair), drawn(anyDirection)],
    ([start, b, frame], direction) => {
      const a = start.translate(frame.direction(direction));
      const found = a.separation(b);
      if (!found || found.trapped) return SKIPPED;
      const contacts = a.translate(found.vector).contacts(b);
      const most = Math.max(...contacts.map(({ normal }) => normal.dot(found.normal)));
      const touches = contacts.filter(
        ({ point, normal }) =>
          normal.dot(found.normal) > most - 1e-4 && distanceToEdge(endsOf(found.edge), xy(point)) < 3e-4,
      );
      expect(
        touches.some(({ edge, normal }) => found.edge.normal.dot(normal) > edge.normal.dot(normal) - 1e-4),
      ).toBe(true);
    },
    { keeps: 0.25 },
  );
});

it('within names a nearest edge, and none that is as near the same way faces the subject more', () => {
  law(
    2500,
    [drawn(flatPair)],
    ([a, b]) => {
      const [{ edge, gap, distance }] = Scene.of([b]).within(a, Infinity);
      expect(distanceBetween(a, edge)).toBeLessThan(distance + 5e-5);
      if (!gap) return SKIPPED;
      const way = gap.end.subtract(gap.start);
      const rivals = edgesOf(b).filter((other) => distanceBetween(a.translate(way), other) < 1e-12);
      const facingOf = ({ normal }) => -normal.dot(way.normalize());
      expect(facingOf(edge)).toBeGreaterThan(Math.max(...rivals.map(facingOf)) - 1e-6);
    },
    { keeps: 0.2 },
  );
});

it('of two boxes that face each other, within names the side between them, apart or touching', () => {
  law(600, [source], (random) => {
    const frame = pick(random, [AS_DRAWN, turnedFrame(random)]);
    const [height, gap] = [whole(random, 1, 9), whole(random, 0, 2)];
    const bottom = whole(random, -1, height - 1);
    const [subject, wall] = [
      box(-whole(random, 1, 9), 0, 0, height),
      box(gap, gap + 1, bottom, bottom + 2),
    ].map(frame.shape);
    expect(
      Scene.of([wall])
        .within(subject, 9)[0]
        .edge.normal.equals(frame.direction([-1, 0])),
    ).toBe(true);
  });
});

it('among tiles, no query names a seam', () => {
  law(
    1500,
    [source],
    (random) => {
      const frame = pick(random, [AS_DRAWN, turnedFrame(random)]);
      const heights = list(whole(random, 2, 5), () => whole(random, 1, 4));
      const scene = Scene.of(
        heights.flatMap((height, x) => list(height, (y) => frame.shape(Polygon.rectangle(x, y, 1, 1)))),
      );
      const all = [...scene].flatMap((tile) => tile.edges);
      const real = all.filter((edge) => !all.some((other) => other.reverse().equals(edge)));
      const sunk = frame.shape(gridConvex(random, 2).translate([whole(random, 0, 4), whole(random, 0, 5)]));
      const [body, delta] = [scene.keepOut(sunk), Vec2.from(frame.direction(anyDirection(random))).scale(9)];
      const hits = [
        ...scene.contacts(body),
        scene.sweep(body, delta)?.hit,
        scene.sweepTurn(body, 2)?.hit,
        scene.raycast(frame.point(anyPoint(random)), delta)?.hit,
        scene.separation(sunk),
      ].filter(Boolean);
      note(heights, body, delta, hits);
      for (const { edge } of hits) expect(real).toContain(edge);
      if (hits.length === 0) return SKIPPED;
    },
    { keeps: 0.6 },
  );
});

// Every query and mover on every kind of collider, as multiples of one `collide` of two convex polygons.
// All run in one process, so each call site sees as many kinds of shape as it does in a game.
import { Capsule, Circle, Polygon, Region, Vec2 } from '../../dist/index.js';
import { moveAndSlide, moveCrowd, Platformer } from '../../dist/move/index.js';
import { Scene } from '../../dist/scene/index.js';
import { seeded } from '../support/random.js';
import { interleave } from './timer.mjs';

const COUNT = 256;
const random = seeded(33);
const list = (make) => Array.from({ length: COUNT }, (_, i) => make(i));

const octagon = Polygon.regular(8, 100);
const corner = Polygon.solid([-100, -100, 100, -100, 100, 0, 0, 0, 0, 100, -100, 100]);
const disc = new Circle([0, 0], 100);

const COLLIDERS = {
  'convex obstacle': octagon,
  'concave obstacle': corner,
  'round obstacle': disc,
  region: new Region([octagon, Polygon.regular(5, 50).negate()]),
  'convex arena': octagon.negate(),
  'arena of 100 walls': Polygon.regular(100, 100).negate(),
  'concave arena': corner.negate(),
  'round arena': disc.negate(),
};

const SUBJECTS = {
  octagon: Polygon.regular(8, 5),
  circle: new Circle([0, 0], 5),
  capsule: new Capsule([0, -2], [0, 2], 3),
};

/** A random point of a collider's surface, and the unit normal there. */
function surfaceOf(collider) {
  const edges = collider.edges ?? collider.loops?.flatMap((loop) => loop.edges);
  if (!edges) {
    const way = Vec2.fromAngle(random(0, 7));
    return { point: way.scale(collider.radius), normal: collider.isInsideOut ? way.negate() : way };
  }
  const { start, end, normal } = edges[Math.floor(random(0, edges.length))];
  return { point: start.lerp(end, random(0, 1)), normal };
}

/** Bodies that are a little way into a collider, that touch it, and that are clear of it. */
function placesFor(subject, collider) {
  const surface = list(() => surfaceOf(collider));
  const at = (lift) =>
    surface.map(({ point, normal }) => subject.rotate(random(0, 7)).translate(point.add(normal.scale(lift))));
  const crossing = at(1);
  const touching = crossing.map((body) => body.keepOut(collider));
  const clear = at(15).map((body) => body.keepOut(collider.inflate(3)));
  const inward = surface.map(({ normal }) => normal.negate().rotate(0.5));
  return { crossing, touching, clear, inward };
}

const mover = new Platformer({ up: '+y' });

/** Each call, with the bodies for its two cells: the one that meets the collider, and the one that does not. */
function callsOn(subject, collider) {
  const { crossing, touching, clear, inward } = placesFor(subject, collider);
  const scene = Scene.of([collider]);
  const [near, far] = [2, 30].map((length) => inward.map((way) => way.scale(length)));
  const origins = clear.map(({ centroid }) => centroid);
  const buried = origins.map((origin, i) => origin.add(far[i]));
  const [standing, falling] = [touching, clear].map((bodies) => bodies.map((body) => mover.spawn(body)));
  const both = (call, meeting = crossing) => [(i) => call(meeting[i], i), (i) => call(clear[i], i)];
  const arena = collider.isInsideOut ? collider : undefined;
  return {
    overlaps: both((body) => body.overlaps(collider)),
    collide: both((body) => body.collide(collider)),
    separation: both((body) => body.separation(collider)),
    keepOut: both((body) => body.keepOut(collider)),
    keepInside: arena && both((body) => body.keepInside(arena)),
    isInside: arena && both((body) => body.isInside(arena)),
    fitsInside: arena && both((body) => body.fitsInside?.(arena)),
    separationAlong: both((body, i) => body.separationAlong(collider, inward[i].negate())),
    gap: both((body) => body.gap(collider), touching),
    restOn: both((body) => body.restOn(collider)),
    contacts: both((body) => body.contacts(collider), touching),
    sweep: [(i) => clear[i].sweep(collider, far[i]), (i) => clear[i].sweep(collider, near[i])],
    sweepTurn: both((body) => body.sweepTurn(collider, 0.5), touching),
    raycast: [
      (i) => collider.raycast(origins[i], far[i]),
      (i) => collider.raycast(origins[i], far[i], { maxDistance: 2 }),
    ],
    contains: [(i) => collider.contains(buried[i]), (i) => collider.contains(origins[i])],
    closestPoint: [(i) => collider.closestPoint(buried[i]), (i) => collider.closestPoint(origins[i])],
    moveAndSlide: both((body, i) => moveAndSlide(body, near[i], scene), touching),
    'with a turn': both((body, i) => moveAndSlide(body, near[i], scene, { turn: 0.05 }), touching),
    platformer: [standing, falling].map((states) => (i) => mover.step(states[i], { run: 1 }, scene)),
    moveCrowd: both((shape, i) => moveCrowd([{ shape, delta: near[i] }], scene), touching),
  };
}

export const kept = { result: null };

const runOf = (call) => (from, to) => {
  for (let i = from; i < to; i++) kept.result = call(i);
};

/** Prints one table for each subject. A cell is "meets / clear". */
export function printCalls(seconds, only = /./) {
  const bodies = placesFor(SUBJECTS.octagon, octagon).crossing;
  const unit = runOf((i) => bodies[i].collide(octagon));
  for (const [subjectName, subject] of Object.entries(SUBJECTS)) {
    const table = {};
    for (const [colliderName, collider] of Object.entries(COLLIDERS)) {
      if (!only.test(`${subjectName} ${colliderName}`)) continue;
      const calls = Object.entries(callsOn(subject, collider)).filter(([, cells]) => cells);
      const runs = [unit, ...calls.flatMap(([, cells]) => cells.map(runOf))];
      const [base, ...times] = interleave(runs, COUNT, { seconds, roundMs: 3, warmupMs: 60 });
      const show = ({ median }) => (median / base.median).toFixed(median < 9.95 * base.median ? 1 : 0);
      calls.forEach(([name], i) => {
        (table[name] ??= {})[colliderName] = `${show(times[2 * i])} / ${show(times[2 * i + 1])}`;
      });
    }
    if (Object.keys(table).length === 0) continue;
    console.log(`\ncalls with ${subjectName}s (multiples of one collide; when it meets / when it is clear)`);
    console.table(table);
  }
}

// Laws of things that move at the same time as the body.
import { Circle, Polygon, Vec2 } from 'polygon-algebra';
import { moveAndSlide, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { STANDING_BODIES } from '../support/game.js';
import { box } from '../support/helpers.js';
import { advanced, anyForm, anyVector, boosted } from '../support/motion.js';
import { pick, whole } from '../support/random.js';
import { drawn, law, list, note, SKIPPED } from '../support/shapes.js';
import { expectTwin } from '../support/twins.js';

const source = drawn((random) => random);

/** A body, its move, and some solids around it that are still, or head for it. All are as the step begins. */
function encounter(random, turns = false) {
  const body = anyForm(random);
  const solids = list(whole(random, 1, 4), () => {
    const angle = random(0, 7);
    const at = Vec2.fromAngle(angle).scale(random(6, 25));
    const shape = pick(random, [anyForm(random), box(-30, 30, -1, 1).rotate(angle + random(1, 2))]).translate(
      at,
    );
    return {
      shape,
      ...(random() < 0.7 && { velocity: anyVector(random, 10).subtract(at.scale(random(0, 1.5))) }),
      ...(turns && random() < 0.4 && { hinge: { pivot: at, angularVelocity: random(-1, 1) } }),
      ...(random() < 0.15 && { oneWay: true, facing: anyVector(random, 1) }),
    };
  }).filter(({ shape }) => !body.overlaps(shape));
  return { body, solids, delta: anyVector(random, pick(random, [0, 3, 30])) };
}

const anyBounce = (random) => ({
  restitution: pick(random, [0, 0.5, 1]),
  friction: pick(random, [0, 0.3]),
  threshold: pick(random, [0, 4]),
});

const slid = (body, delta, solids, options, dt = 1) =>
  moveAndSlide(body, delta.scale(dt), Scene.of(solids.map((item) => advanced(item, dt))), { ...options, dt });

it('adding one velocity to everything changes nothing from above', () => {
  law(
    500,
    [source],
    (random) => {
      const { body, solids, delta } = encounter(random, true);
      const [boost, response] = [anyVector(random, 40), pick(random, ['slide', 'stop', anyBounce(random)])];
      note(body, solids, delta, boost, response);
      const plain = slid(body, delta, solids, { response });
      const moving = slid(
        body,
        delta.add(boost),
        solids.map((item) => boosted(item, boost)),
        { response },
      );
      expect(moving.trapped).toBe(plain.trapped);
      if (plain.trapped) return SKIPPED;
      expect(moving.moved.subtract(boost).distanceTo(plain.moved)).toBeLessThan(0.01);
      if (response.restitution !== undefined)
        expect(moving.velocity.subtract(boost).distanceTo(plain.velocity)).toBeLessThan(0.01);
    },
    { keeps: 0.8 },
  );
});

it('a level that moves steadily plays as a still one', () => {
  law(
    100,
    [source],
    (random) =>
      expectTwin(random, ({ items, options }, shape) => {
        const [boost, mover] = [
          anyVector(random, pick(random, [6, 60])),
          new Platformer({ up: '+y', ...options }),
        ];
        let state = mover.spawn(shape);
        return (input, time) => {
          ({ state } = mover.step(
            state,
            input,
            Scene.of(items.map((item) => advanced(boosted(item, boost), time))),
          ));
          return state.shape.centroid.subtract(boost.scale(time));
        };
      }),
    { keeps: 0.7 },
  );
});

it('adding one velocity to a level of lifts, ferries and pistons changes nothing for a platformer', () => {
  law(
    100,
    [source],
    (random) => {
      const mover = new Platformer({
        up: '+y',
        inheritVelocity: true,
        stepHeight: pick(random, [0, 4.3]),
        maxFallSpeed: 9.1,
      });
      const items = [
        { shape: box(-900, 900, -50, 0) },
        ...list(4, () => ({
          shape: pick(random, [box(0, 40, 0, 6.1), box(0, 9, 0, 50), new Circle([0, 0], 12)]).translate([
            random(-90, 90),
            random(-9, 50),
          ]),
          velocity: anyVector(random, 1.5),
          oneWay: random() < 0.3,
        })),
      ];
      const [[, body], boost] = [pick(random, STANDING_BODIES), anyVector(random, 9)];
      if (Scene.of(items).overlaps(body)) return SKIPPED;
      let [plain, moving, run] = [mover.spawn(body), mover.spawn(body), 0];
      for (let time = 1; time <= 60 && !plain.trapped; time++) {
        if (time % 15 === 2) run = pick(random, [0, random(-4, 4)]);
        const input = { run, jump: time > 1 && random() < 0.08 ? random(4, 8) : 0 };
        note(time, items, plain, moving, input, boost, mover.settings.stepHeight);
        plain = mover.step(plain, input, Scene.of(items.map((item) => advanced(item, time)))).state;
        moving = mover.step(
          moving,
          input,
          Scene.of(items.map((item) => advanced(boosted(item, boost), time))),
        ).state;
        expect(moving.trapped).toBe(plain.trapped);
        if (!plain.trapped)
          expect(
            moving.shape.centroid.subtract(boost.scale(time)).distanceTo(plain.shape.centroid),
          ).toBeLessThan(0.01);
      }
    },
    { keeps: 0.5 },
  );
});

it('a step that is cut into parts ends alike, while nothing turns', () => {
  law(
    500,
    [source],
    (random) => {
      const { body, solids, delta } = encounter(random);
      const [parts, response] = [whole(random, 2, 9), pick(random, ['slide', 'slide', { restitution: 1 }])];
      note(body, solids, delta, parts, response);
      const uncut = slid(body, delta, solids, { response });
      // A door gives way before it crushes. The moment of a crush is found only to within a substep.
      if (uncut.hits.length > 1 && uncut.hits.some(({ item }) => item.oneWay)) return SKIPPED;
      let [shape, heading] = [body, delta];
      for (let part = 0; part < parts; part++) {
        const result = slid(
          shape,
          heading,
          solids.map((item) => advanced(item, part / parts)),
          { response },
          1 / parts,
        );
        // In a wedge that closes, bounces come ever faster, until the body slides instead.
        if (result.trapped || uncut.trapped || uncut.contacts.length > 30) return SKIPPED;
        [shape, heading] = [result.shape, response === 'slide' ? delta : result.velocity.scale(parts)];
      }
      // Between two solids that move differently, it goes in substeps, which cut an arc a little short.
      expect(shape.centroid.distanceTo(uncut.shape.centroid)).toBeLessThan(
        new Set(solids.map(({ velocity }) => velocity)).size > 1 ? 0.05 : 1e-6,
      );
    },
    { keeps: 0.8 },
  );
});

it('a hinged floor in tiles carries as the whole one does', () => {
  law(60, [source], (random) => {
    const [[, body], oneWay, run] = [
      pick(random, STANDING_BODIES),
      random() < 0.7,
      pick(random, [0, 0, random(-2, 2)]),
    ];
    const [width, ramp] = [pick(random, [8, 16, 64]), pick(random, [0, 0.3])];
    const top = (x) => Math.max(0, x - 64) * ramp;
    const tiles = list(256 / width, (i) => {
      const [from, to] = [i * width - 128, (i + 1) * width - 128];
      return Polygon.solid([from, -8, to, -8, to, top(to), from, top(from)]);
    });
    const plank = Polygon.solid([-128, -8, 128, -8, 128, top(128), 64, 0, -128, 0]);
    const hinge = {
      pivot: [random(-128, 128), -4],
      angularVelocity: pick(random, [0.002, 0.01]) * pick(random, [1, -1]),
    };
    const start = body.translate([pick(random, [0, 8, 32, random(-30, 50)]), 0]);
    const [inTiles, asWhole] = [tiles, [plank]].map((shapes) => {
      const mover = new Platformer({ up: '+y' });
      let state = mover.spawn(start);
      return list(30, (i) => {
        note(i, state, run, shapes, hinge, oneWay);
        ({ state } = mover.step(
          state,
          { run },
          Scene.of(shapes.map((shape) => advanced({ shape, hinge, oneWay }, i + 1))),
        ));
        expect(state.onFloor).toBe(true);
        return state.shape.centroid;
      });
    });
    inTiles.forEach((at, i) => expect(at.distanceTo(asWhole[i])).toBeLessThan(0.01));
  });
});

it('a sensor is reported exactly when the body is in it at some time of the step', () => {
  const SAMPLES = 400;
  law(
    400,
    [source],
    (random) => {
      const { body, solids, delta } = encounter(random, true);
      const sensors = solids.map((item, name) => ({ ...item, name, sensor: true }));
      // A floor that moves may push the body along, and a mirror may turn it back, so its way is known.
      const [level, speed] = [body.bounds.minY - random(0, 9), pick(random, [0, random(-9, 9)])];
      const floor = { shape: box(-999, 999, level - 9, level), velocity: [0, speed] };
      const restitution = pick(random, [0, 1]);
      const offsetAt = (time) => {
        const depth = Math.max(0, level + (speed - delta.y) * time - body.bounds.minY);
        return delta.scale(time).add([0, (1 + restitution) * depth]);
      };
      note(body, sensors, delta, floor, restitution);
      const { hits } = slid(body, delta, [...sensors, floor], { response: { restitution } });
      let isJudged = true;
      for (const sensor of sensors) {
        const gaps = list(SAMPLES + 1, (i) => {
          const [there, { shape }] = [body.translate(offsetAt(i / SAMPLES)), advanced(sensor, i / SAMPLES)];
          return there.overlaps(shape) ? -1 : (there.gap(shape)?.length ?? 0);
        });
        const least = Math.min(...gaps);
        // Between two samples, they close in by less than this.
        if (least >= 0 && least < 100 / SAMPLES) isJudged = false;
        else expect(hits.some(({ item }) => item.name === sensor.name)).toBe(least < 0);
      }
      return isJudged ? undefined : SKIPPED;
    },
    { keeps: 0.9 },
  );
});

it('a bounce gains no speed relative to its surface', () => {
  law(500, [source], (random) => {
    const { body, solids, delta } = encounter(random);
    const [velocity, response] = [anyVector(random, 20), anyBounce(random)];
    note(body, solids, delta, velocity, response);
    const result = slid(
      body,
      delta,
      solids.map((item) => ({ ...item, velocity })),
      { response },
    );
    expect(result.trapped).toBe(false);
    expect(result.velocity.distanceTo(velocity)).toBeLessThanOrEqual(delta.distanceTo(velocity) + 1e-9);
  });
});

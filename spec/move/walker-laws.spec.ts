// The platformer among round rocks, overhangs, cracks and belts, with every option.
import { Polygon, Vec2 } from 'polygon-algebra';
import { isWall, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { expect, it } from 'vitest';
import { MIRRORS } from '../support/mirrors.js';
import { pick, whole } from '../support/random.js';
import { bodiesAt, roughLevel } from '../support/rough-levels.js';
import { drawn, law, note } from '../support/shapes.js';
import { expectTwin } from '../support/twins.js';

const source = drawn((random) => random);

/** Whether the last steps went to and fro on the spot. A jump or a bump turns round once or twice, not five times in eight. */
function isShaking(path) {
  const last = path.slice(-9);
  const turnsOn = (axis) =>
    last.filter((at, i) => (at[axis] - last[i - 1]?.[axis]) * (last[i + 1]?.[axis] - at[axis]) < -1e-3)
      .length;
  return (
    last.length === 9 && Math.abs(last[8].x - last[0].x) < 3 && Math.max(turnsOn('x'), turnsOn('y')) >= 5
  );
}

/** Whether it is back where it was, at the same speed, after it has been somewhere else. */
function isCycling(path) {
  const now = path.at(-1);
  const away = (at) => Math.hypot(at.x - now.x, at.y - now.y);
  return path
    .slice(path.findIndex((at) => away(at) < 1e-7 && at.rise === now.rise))
    .some((at) => away(at) > 0.01);
}

it('a held input never shakes or cycles, and a body stops only at a wall and stands only on a floor', () => {
  law(150, [source], (random) => {
    const { items, body, options, inputs } = roughLevel(random);
    const [scene, mover] = [Scene.of(items), new Platformer({ up: '+y', ...options })];
    let state = mover.spawn(body);
    for (const held of inputs(6, 80)) {
      const path = [];
      for (const input of held) {
        note(path.length, items, state, input, options);
        const { state: next, floor } = mover.step(state, input, scene);
        const at = next.shape.centroid;
        path.push({ x: at.x, y: at.y, rise: next.velocity.y });
        const isStill = at.distanceTo(state.shape.centroid) < 1e-7;
        const isOnBelt = () => scene.within(next.shape, 0.01).some(({ item }) => item.conveyorSpeed);
        const faults = [
          (next.trapped || scene.overlaps(next.shape, { where: isWall })) && 'It is in a wall.',
          (isShaking(path) || isCycling(path)) && 'It shakes or cycles.',
          isStill &&
            input.run !== 0 &&
            !next.onWall &&
            !next.onCeiling &&
            !isOnBelt() &&
            'It is stopped, with no wall.',
          isStill &&
            options.stepHeight === 0 &&
            floor?.normal.y < Math.cos(options.maxSlope + 1e-3) &&
            'It stands on a steep face.',
        ].filter(Boolean);
        if (faults.length > 0) expect(faults).toEqual([]);
        state = next;
      }
    }
  });
});

const turnedBy = (angle, items) =>
  Scene.of(items.map((item) => ({ ...item, shape: item.shape.rotate(angle, [0, 0]) })));

it('a change in the last bits of a level changes no path', () => {
  law(
    150,
    [source],
    (random) =>
      expectTwin(random, ({ items, options }, shape) => {
        const [mover, scene] = [
          new Platformer({ up: '+y', ...options }),
          turnedBy(random(-1e-15, 1e-15), items),
        ];
        let state = mover.spawn(shape);
        return (input) => ({ state } = mover.step(state, input, scene)).state.shape.centroid;
      }),
    { keeps: 0.7 },
  );
});

it('a level plays alike when it is mirrored, and turned with up', () => {
  law(
    150,
    [source],
    (random) =>
      expectTwin(random, ({ items, options }, shape) => {
        const [mirror, angle] = [pick(random, MIRRORS), random(-Math.PI, Math.PI)];
        const [mover, scene] = [
          new Platformer({ up: mirror.up, ...options }),
          turnedBy(angle, items.map(mirror.item)),
        ];
        const up = Vec2.from(mirror.point([0, random(0.1, 9)])).rotate(angle);
        let state = mover.spawn(mirror.shape(shape).rotate(angle, [0, 0]));
        return (input) => {
          ({ state } = mover.step(state, mirror.input(input), scene, { up }));
          return mirror.shape(state.shape.rotate(-angle, [0, 0])).centroid;
        };
      }),
    { keeps: 0.7 },
  );
});

/** Ground of slopes and steps that are all within the limits, as a whole and in columns. It is level before 0, and after its end. */
function legalGround(random, stepHeight, maxSlope) {
  const within = (limit) => limit * pick(random, [0, 1, -1, random(-1, 1)]);
  const columns = [[-99, 0, 0, 0]];
  for (let count = whole(random, 3, 14); count > 0; count--) {
    const [, , x, y] = columns.at(-1);
    const [width, left] = [pick(random, [1, 3, 16, random(1, 30)]), y + within(stepHeight)];
    columns.push([x, left, x + width, left + width * within(Math.tan(maxSlope))]);
  }
  const [, , end, height] = columns.at(-1);
  columns.push([end, height, end + 999, height]);
  const tiled = columns.map(([x0, y0, x1, y1]) => Polygon.solid([x0, -999, x1, -999, x1, y1, x0, y0]));
  return {
    solids: pick(random, [tiled, [Polygon.solid([-99, -999, ...columns.flat(), end + 999, -999])]]),
    end,
  };
}

it('ground of legal slopes and steps is crossed at full speed, by every body, at every speed', () => {
  law(500, [source], (random) => {
    const [stepHeight, maxSlope] = [
      pick(random, [0, 4, 8, random(1, 12)]),
      pick(random, [Math.PI / 4, 0.6, 1.05]),
    ];
    const { solids, end } = legalGround(random, stepHeight, maxSlope);
    const options = {
      up: '+y',
      stepHeight,
      maxSlope,
      snap: stepHeight > 0 && random() < 0.6 ? stepHeight : undefined,
    };
    const [scene, mover] = [Scene.of(solids), new Platformer(options)];
    const [body, run] = [
      pick(random, bodiesAt(-20, 0, pick(random, [4, 8, random(3, 9)]))),
      pick(random, [0.37, 1.01, 2.3, 7.1, 41]) * random(1, 1.1),
    ];
    // A snap of its own has to cover what a slope falls in one step, too.
    const keepsToGround = stepHeight === 0 || options.snap >= run * Math.tan(maxSlope);
    let state = mover.spawn(body.translate([0, -body.bounds.minY]));
    for (let count = 1; count * run < end + 40; count++) {
      note(count, solids, state, { run }, options);
      ({ state } = mover.step(state, { run }, scene));
      const lag = -20 + count * run - state.shape.centroid.x;
      if (Math.abs(lag) > 1e-3 || (keepsToGround && !state.onFloor))
        expect({ lag, onFloor: state.onFloor }).toEqual({ lag: 0, onFloor: true });
    }
  });
});

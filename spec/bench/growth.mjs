// npm run bench:growth -- [section ...]
//
// How time and memory grow with size, and the figures that have no peer in run.mjs.
import { readdirSync, readFileSync } from 'node:fs';
import earcut from 'earcut';
import Flatbush from 'flatbush';
import { Polygon as PlanckPolygon } from 'planck';
import decomp from 'poly-decomp';
import webcola from 'webcola';
import {
  clip,
  convexParts,
  difference,
  offset,
  repair,
  simplify,
  split,
  stroke,
  union,
} from '../../dist/boolean/index.js';
import { fromGeoJSON } from '../../dist/io/geojson/index.js';
import { Capsule, Circle, Compound, Polygon, Vec2 } from '../../dist/index.js';
import { Bvh } from '../../dist/spatial/bvh.js';
import { moveAndSlide, moveCrowd, Platformer, spread } from '../../dist/move/index.js';
import { Scene } from '../../dist/scene/index.js';
import { overlappingPairs } from '../../dist/spatial/join.js';
import { fromSVG } from '../../dist/io/svg/index.js';
import { loadTiled } from '../../dist/io/tiled/index.js';
import { seeded } from '../support/random.js';
import { outlines, tiles, times, worstCases } from './shapes.mjs';
import { interleave } from './timer.mjs';

const kept = [];
const show = (value) =>
  typeof value === 'number' ? Number(value.toPrecision(3)).toLocaleString('en') : value;
const row = (name, figures) =>
  console.log(
    `  ${name.padEnd(24)}${Object.entries(figures)
      .map(([key, value]) => `${key} ${show(value)}`)
      .join(', ')}`,
  );

/** The median microseconds of each action, interleaved. An action is given a counter below `ops`. */
function race(actions, ops = 1, seconds = 1) {
  const runs = actions.map((action) => (from, to) => {
    for (let i = from; i < to; i++) kept[0] = action(i);
  });
  return interleave(runs, ops, { seconds, minRounds: 5 }).map(({ median }) => median / 1000);
}

/** The bytes that the result of an action keeps alive. */
async function weigh(action) {
  const used = async () => {
    for (let i = 0; i < 3; i++) await new Promise((resolve) => setTimeout(resolve, 10, globalThis.gc()));
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  kept.length = 0;
  const before = await used();
  kept[0] = await action();
  return (await used()) - before;
}

const sections = {
  cuts() {
    for (const parts of [100, 1000, 10_000]) {
      // Each part is four lines that overshoot their corners, round a hole of six.
      const body = times(parts, (i) => {
        const [x, y] = [30 * (i % 100), 30 * Math.floor(i / 100)];
        const sides = [0, 20].flatMap((at) => [`${x - 0.1} ${y + at}h20.2`, `${x + at} ${y - 0.1}v20.2`]);
        const hole = Polygon.regular(6, 4, [x + 10, y + 10]).edges.map(
          ({ start, end }) => `${start.x} ${start.y} ${end.x} ${end.y}`,
        );
        return [...sides, ...hole].map((line) => `<path d="M${line}"/>`).join('');
      });
      const text = `<svg width="3000mm" viewBox="0 0 3000 3000" stroke="red">${body.join('')}</svg>`;
      const [time] = race([() => fromSVG(text, { strokes: 'outline' })]);
      row(`${10 * parts} lines`, { parts: kept[0].items.length, 'µs a line': time / (10 * parts) });
    }
  },

  async copies() {
    for (const sides of [4, 1000]) {
      const shape = Polygon.regular(sides, 1);
      // Less the eight bytes of its place in the list.
      row(`${sides} vertices`, {
        'bytes a translated copy':
          (await weigh(() => times(1e6, (i) => shape.translate([i + 0.5, 0.5])))) / 1e6 - 8,
      });
    }
  },

  async large() {
    const probe = Polygon.rectangle(-1, -1, 2, 2);
    for (const [name, outline] of Object.entries(outlines)) {
      const points = [1e4, 1e5].map(outline);
      const prepare = (list) => {
        const shape = new Polygon(list);
        shape.contains(list[0]);
        return shape;
      };
      const check = race(points.map((list) => () => new Polygon(list)));
      const ready = race(points.map((list) => () => prepare(list)));
      const bytes = [await weigh(() => prepare(points[0])), await weigh(() => prepare(points[1]))];
      const queries = (side, query) =>
        race(
          points.map((list) => {
            const [solid, random] = [Polygon[side](list), seeded(3)];
            const subjects = times(500, () => probe.translate(list[Math.floor(random(2, list.length))]));
            subjects[0].contacts(solid);
            return (i) => subjects[i][query](solid);
          }),
          500,
        );
      const [[small, large], [smallArena, largeArena]] = [
        queries('solid', 'separation'),
        queries('insideOut', 'collide'),
      ];
      row(name, {
        'check ms': check[1] / 1000,
        'check ×': check[1] / check[0],
        'prepare ms': ready[1] / 1000,
        'prepare ×': ready[1] / ready[0],
        'bytes/vertex': bytes[1] / 1e5,
        'memory ×': bytes[1] / bytes[0],
        'query µs': large,
        'query ×': large / small,
        'as arena ×': largeArena / smallArena,
      });
    }
  },

  earcut() {
    for (const name of ['wavy', 'gear']) {
      const points = outlines[name](1e5);
      const once = (action) => ((start) => (action(), performance.now() - start))(performance.now());
      const shape = new Polygon(points);
      row(`${name}, 100,000`, {
        'earcut ms': once(() => earcut(points.flat())),
        'own, with its index, ms': once(() => shape.contains(points[0])),
      });
    }
  },

  worst() {
    for (const [name, make] of Object.entries(worstCases)) {
      const pairs = [100, 1000].map(make);
      const [small, large] = race(
        pairs.map(
          ([a, b]) =>
            () =>
              a.separation(b),
        ),
      );
      row(name, {
        '100 ms': small / 1000,
        '1,000 ms': large / 1000,
        '×': large / small,
        answer: String(pairs[1][0].separation(pairs[1][1])).replace(/(\.\d\d)\d+/g, '$1'),
      });
    }
    for (const depth of [10, 100]) {
      const [scene, body] = [
        Scene.of(tiles(4 * depth * depth)),
        Polygon.rectangle(depth - 0.3, depth - 0.4, 0.8, 0.8),
      ];
      row(`${depth} tiles deep`, { ms: race([() => scene.separation(body)])[0] / 1000 });
    }
    // Equal discs overlap so that no gap is left, and so do the octagons that stand in for them.
    const discs = (make) => Scene.of(times(1e4, (i) => make([(i % 100) + 0.5, Math.floor(i / 100) + 0.5])));
    const [round, flat] = [(at) => new Circle(at, 0.8), (at) => Polygon.regular(8, 0.8, at)];
    const deepTiles = Scene.of(tiles(4e4));
    for (const [name, roundScene, flatScene, at] of [
      ['among 10,000 circles', discs(round), discs(flat), [50.1, 50.2]],
      ['a circle 100 tiles deep', deepTiles, deepTiles, [100.1, 100.2]],
    ]) {
      const [circle, polygon] = race([
        () => roundScene.separation(round(at)),
        () => flatScene.separation(flat(at)),
      ]);
      row(name, { ms: circle / 1000, 'over octagons ×': circle / polygon });
    }
    if (!process.env.POLYGON_ALGEBRA_DATA) return;
    const { items } = fromGeoJSON(
      readFileSync(
        `${process.env.POLYGON_ALGEBRA_DATA}/data/natural-earth/ne_110m_countries.geojson`,
        'utf8',
      ),
    );
    const mainland = (name) => {
      const { shape } = items.find(({ properties }) => properties.NAME === name);
      return (shape.loops ?? [shape]).toSorted((a, b) => b.area - a.area)[0];
    };
    for (const [a, b] of [
      ['Iran', 'Peru'],
      ['Canada', 'Russia'],
    ].map((names) => names.map(mainland))) {
      const laid = a.translate(b.centroid.subtract(a.centroid));
      row(`countries, ${a.vertices.length} on ${b.vertices.length}`, {
        ms: race([() => laid.separation(b)])[0] / 1000,
      });
    }
  },

  async scenes() {
    const build = race(
      [1e5, 1e6].map((count) => () => Scene.of(tiles(count))),
      1,
      3,
    );
    const bytes = [await weigh(() => Scene.of(tiles(1e5))), await weigh(() => Scene.of(tiles(1e6)))];
    row('1,000,000 tiles', {
      'build ms': build[1] / 1000,
      'time ×': build[1] / build[0],
      'bytes/tile': bytes[1] / 1e6,
      'memory ×': bytes[1] / bytes[0],
    });

    const game = (count) => {
      let platforms = times(10, (i) => Polygon.rectangle(3 * i, -5, 2, 1));
      let scene = Scene.of([...tiles(count), ...platforms]);
      return () => {
        const moved = platforms.map((platform) => platform.translate([1e-3, 0]));
        [scene, platforms] = [scene.without(platforms).with(moved), moved];
        return scene;
      };
    };
    const [fresh, worn] = [game(1e5), game(1e5)];
    worn();
    const leak = await weigh(() => times(1e5, () => void worn()).length);
    const frames = race([game(1e3), fresh, worn]);
    row('ten platforms a frame', {
      '1,000 µs': frames[0],
      '100,000 µs': frames[1],
      'after 100,000 frames µs': frames[2],
      'bytes gained': leak,
    });

    const random = seeded(4);
    const boxes = times(1e4, () => [random(0, 300), random(0, 300)]).map(([x, y]) => ({
      minX: x,
      minY: y,
      maxX: x + 2,
      maxY: y + 2,
    }));
    const byFlatbush = () => {
      const index = new Flatbush(1e4);
      for (const { minX, minY, maxX, maxY } of boxes) index.add(minX, minY, maxX, maxY);
      index.finish();
      let count = 0;
      boxes.forEach(({ minX, minY, maxX, maxY }, i) => {
        for (const j of index.search(minX, minY, maxX, maxY)) if (j > i) count++;
      });
      return count;
    };
    const [theirs, ours] = race([byFlatbush, () => overlappingPairs(Bvh.of(boxes))]);
    row('index and pair 10,000', {
      'flatbush ms': theirs / 1000,
      'own ms': ours / 1000,
      'lead ×': theirs / ours,
    });
  },

  siblings() {
    for (const count of [100, 1e5]) {
      const [random, side] = [seeded(7), 3 * Math.sqrt(count)];
      const scatter = (length) =>
        times(length, () => Polygon.regular(6, 1, [random(0, side), random(0, side)]));
      const [items, others] = [scatter(count), scatter(100)];
      const [scene, few] = [Scene.of(items), Scene.of(others)];
      const swords = others.map(({ centroid: { x, y } }) => Polygon.rectangle(x, y, 4, 0.2));
      const turn = (i) => [swords[i], 2, { pivot: others[i].centroid }];
      const spot = (i) => others[i].centroid;
      const calls = {
        'sweepTurnAll, sweepTurn': [
          (i) => scene.sweepTurnAll(...turn(i)),
          (i) => scene.sweepTurn(...turn(i)),
        ],
        'pairsWith, penetrations': [
          () => few.pairsWith(scene),
          () => others.map((shape) => scene.penetrations(shape)),
        ],
        'pairs, with no collides': [() => few.pairs({ collides: (a, b) => a !== b }), () => few.pairs()],
        'replace, without and with': [
          (i) => scene.replace(items[i], others[i]),
          (i) => scene.without([items[i]]).with([others[i]]),
        ],
        'nearest, with no reach': [
          (i) => scene.nearest(spot(i), { maxDistance: 1 }),
          (i) => scene.nearest(spot(i)),
        ],
        'within, three or all in 5': [
          (i) => scene.within(spot(i), Infinity, { limit: 3 }),
          (i) => scene.within(spot(i), 5),
        ],
      };
      for (const [name, pair] of Object.entries(calls)) {
        const [own, sibling] = race(pair, 100, 0.5);
        row(`${name}, ${show(count)} `, { µs: own, 'its sibling µs': sibling });
      }
    }
  },

  landing() {
    const scene = Scene.of(tiles(1e4).map((tile) => tile.translate([0, -100])));
    const mover = new Platformer({ up: '+y', gravity: 0.01 });
    const { state } = mover.step(mover.spawn(Polygon.rectangle(50.1, 0, 0.8, 1.6)), {}, scene);
    const falls = [1, 1e3, 1e6].map((speed) => ({
      ...state,
      shape: state.shape.translate([0, speed / 2]),
      velocity: state.velocity.add([0, -speed]),
    }));
    const [still, ...landings] = race(
      [state, ...falls].map((from) => () => mover.step(from, {}, scene)),
      1,
      2,
    );
    row('over standing still', {
      'still µs': still,
      'speed 1 ×': landings[0] / still,
      '1,000 ×': landings[1] / still,
      '1,000,000 ×': landings[2] / still,
    });
  },

  boolean() {
    const spoke = (i, count) => [1e3 * Math.cos((6 * i) / count), 1e3 * Math.sin((6 * i) / count)];
    const pile = (count, random = seeded(5)) =>
      times(count, () => Polygon.regular(6, 10, [random(0, 20), random(0, 20)]).rotate(random(0, 7)));
    const islands = (count) => tiles(count).map((tile) => tile.scale(0.4).rotate(0.3));
    const ringsOf = (shapes) => shapes.map(({ vertices }) => vertices);
    // Each case makes its input of a size, and gives the operation on it.
    const on = (input, operation) => () => operation(input);
    const cases = {
      fan: (n) =>
        on(
          times(n, (i) => Polygon.solid([[0, 0], spoke(i, n), spoke(i + 1, n)])),
          union,
        ),
      pile: (n) => on(pile(n), union),
      'a block of tiles': (n) => on(tiles(n), union),
      '60% of tiles': (n) => on(tiles(n, 0.6), union),
      'offset of islands': (n) => on(union(islands(n)), (region) => offset(region, 0.1)),
      'turned comb': (n) =>
        on(new Polygon(outlines.comb(n)).scale([1, n / 12]).rotate(0.7), (comb) =>
          union(comb, comb.translate([3, 1])),
        ),
      'concentric rings': (n) =>
        on(
          times(n, (i) => difference(Polygon.regular(8, 2 * i + 2), Polygon.regular(8, 2 * i + 1))),
          union,
        ),
      'noisy miter offset': (n) =>
        on(Polygon.solid(outlines.terrain(n)), (ground) => offset(ground, 20, { join: 'miter' })),
      'repair of rings apart': (n) => on(ringsOf(islands(n)), repair),
      'repair of a pile': (n) => on(ringsOf(pile(n)), repair),
    };
    for (const [name, make] of Object.entries(cases)) {
      const [small, large] = race([make(2000), make(20_000)], 1, 2);
      row(name, { '20,000 ms': large / 1000, '×': large / small });
    }
  },

  knives() {
    for (const [name, outline] of Object.entries(outlines)) {
      const cases = [1e4, 1e5].map(outline).map((points) => {
        const shape = Polygon.solid(points);
        const { minX, minY, maxX, maxY } = shape.bounds;
        return { points, shape, line: [minX, minY + 0.4 * (maxY - minY), maxX, minY + 0.6 * (maxY - minY)] };
      });
      const actions = {
        split: ({ shape, line }) => split(shape, line),
        clip: ({ points, shape }) =>
          clip(
            points.map(([x, y]) => [x + 1, y + 1]),
            shape,
          ),
        convexParts: ({ shape }) => convexParts(shape, { maxVertices: 8 }),
        stroke: ({ points }) => stroke(points, 2, { cap: 'round', join: 'miter' }),
      };
      const figures = Object.entries(actions).flatMap(([key, action]) => {
        const [small, large] = race(
          cases.map((given) => () => action(given)),
          1,
          0,
        );
        return [
          [`${key} ms`, large / 1000],
          [`${key} ×`, large / small],
        ];
      });
      row(name, Object.fromEntries(figures));
    }
  },

  parts() {
    if (!process.env.POLYGON_ALGEBRA_DATA) return;
    const data = `${process.env.POLYGON_ALGEBRA_DATA}/data`;
    const sets = {
      'nesting pieces': readdirSync(`${data}/esicup`)
        .filter((file) => /^\w+\.json$/.test(file))
        .flatMap((file) => JSON.parse(readFileSync(`${data}/esicup/${file}`, 'utf8')).rings)
        .map((ring) => Polygon.solid(ring)),
      // poly-decomp takes no holes, so these are the outlines.
      countries: fromGeoJSON(readFileSync(`${data}/natural-earth/ne_110m_countries.geojson`, 'utf8'))
        .items.flatMap(({ shape }) => shape.loops ?? [shape])
        .filter((loop) => !loop.isInsideOut),
    };
    // planck welds near vertices, takes their hull, and puts a box in the place of what has no area.
    const isAccepted = ({ vertices }) =>
      new PlanckPolygon(vertices).m_vertices.filter(({ x, y }) =>
        vertices.some((vertex) => vertex.x === x && vertex.y === y),
      ).length === vertices.length;
    for (const [name, shapes] of Object.entries(sets)) {
      const rings = shapes.map(({ vertices }) => vertices.map(({ x, y }) => [x, y]));
      const partsOf = (maxVertices) => shapes.flatMap((shape) => convexParts(shape, { maxVertices }));
      row(`${name}, ${shapes.length}`, {
        own: String(partsOf().length),
        'poly-decomp': String(rings.flatMap((ring) => decomp.quickDecomp(ring, [], [], [], 25, 1e4)).length),
        'own of 8': String(partsOf(8).length),
        'changed by planck': partsOf(8).filter((part) => !isAccepted(part)).length,
        'if simplified first': shapes
          .flatMap((shape) => convexParts(simplify(shape, 0.005), { maxVertices: 8 }))
          .filter((part) => !isAccepted(part)).length,
        'own triangles': String(partsOf(3).length),
        earcut: String(rings.flatMap((ring) => earcut(ring.flat())).length / 3),
      });
    }
  },

  terrain() {
    const random = seeded(6);
    const craters = times(450, () => new Circle([random(0, 2048), random(0, 1024)], random(10, 30)));
    const ways = {
      'one region': [Polygon.rectangle(0, 0, 2048, 1024)],
      'chunks of 128': times(128, (i) =>
        Polygon.rectangle(128 * (i % 16), 128 * Math.floor(i / 16), 128, 128),
      ),
    };
    const carve = (scene, crater) => {
      const hit = scene.intersecting(crater.bounds);
      return scene.without(hit).with(hit.map((chunk) => difference(chunk, crater)));
    };
    const median = (samples) => samples.sort((a, b) => a - b)[samples.length >> 1];
    for (const [name, chunks] of Object.entries(ways)) {
      let scene = Scene.of(chunks);
      const [carving, moving] = [[], []];
      for (const crater of craters) {
        const start = performance.now();
        scene = carve(scene, crater);
        const carved = performance.now();
        moveAndSlide(Polygon.regular(4, 4, crater.center), [0, -50], scene);
        carving.push(carved - start);
        moving.push(performance.now() - carved);
      }
      row(name, {
        'a crater after 400, ms': median(carving.slice(400)),
        'the first move, ms': median(moving.slice(400)),
      });
    }
  },

  compounds() {
    const random = seeded(38);
    const hammer = [new Capsule([0, -6], [0, 6], 1), Polygon.rectangle(-4, 3, 8, 4), new Circle([0, -6], 2)];
    const rock = Polygon.regular(8, 12);
    const compounds = times(256, () =>
      new Compound(hammer).rotate(random(0, 7)).translate(Vec2.fromAngle(random(0, 7)).scale(random(12, 20))),
    );
    const ways = compounds.map(({ centroid }) => centroid.negate());
    const apart = compounds.map((compound, i) => compound.translate(ways[i].negate()));
    const calls = {
      overlaps: [compounds, (shape) => shape.overlaps(rock)],
      separation: [compounds, (shape) => shape.separation(rock)],
      'as a collider': [compounds, (shape) => rock.separation(shape)],
      sweep: [apart, (shape, i) => shape.sweep(rock, ways[i].scale(2))],
      sweepTurn: [apart, (shape) => shape.sweepTurn(rock, 1, { pivot: [20, 0] })],
      gap: [apart, (shape) => shape.gap(rock)],
      raycast: [compounds, (shape, i) => shape.raycast([0, 0], ways[i].negate())],
      rotate: [compounds, (shape) => shape.rotate(1, [0, 0])],
    };
    for (const [name, [shapes, call]] of Object.entries(calls)) {
      const parts = shapes.map((shape) => [...shape.parts]);
      const inTurn = (i) => {
        for (const part of parts[i]) kept[1] = call(part, i);
      };
      const [whole, oneByOne] = race([(i) => call(shapes[i], i), inTurn], 256, 0.5);
      row(name, { µs: whole, '× its three parts': whole / oneByOne });
    }
    const chain = times(10_000, (i) => new Capsule([i, Math.sin(i)], [i + 1, Math.sin(i + 1)], 0.1));
    const [compound, scene] = race([
      () => new Compound(chain).raycast([5000, 9], [0, -1]),
      () => Scene.of(chain).raycast([5000, 9], [0, -1]),
    ]);
    row('10,000 parts, indexed', { µs: compound, '× a scene': compound / scene });
  },

  crowds() {
    const spiral = (count) => times(count, (i) => Vec2.fromAngle(2.39996 * i).scale(11 * Math.sqrt(i + 0.5)));
    const pressing = (shapes) =>
      shapes.map((shape) => ({ shape, delta: shape.centroid.normalize().scale(-1) }));
    const arena = Scene.of([new Circle([0, 0], 2000).negate()]);
    const jamOf = (shape, count) => {
      let shapes = spiral(count).map((at) => shape.translate(at));
      for (let frame = 0; frame < 150; frame++)
        shapes = moveCrowd(pressing(shapes), arena).map((result) => result.shape);
      return pressing(shapes);
    };
    const kinds = {
      circles: new Circle([0, 0], 8),
      boxes: Polygon.rectangle(-7, -7, 14, 14),
      capsules: new Capsule([0, -3], [0, 3], 6),
      octagons: Polygon.regular(8, 8),
    };
    const jams = Object.values(kinds).map((shape) => jamOf(shape, 2000));
    const frames = race(jams.map((bodies) => () => moveCrowd(bodies, arena)));
    Object.keys(kinds).forEach((name, i) =>
      row(`2,000 ${name}`, { ms: frames[i] / 1000, '× circles': frames[i] / frames[0] }),
    );
    const calm = jamOf(kinds.circles, 5000);
    const knocked = calm.with(2000, { ...calm[2000], delta: [40, 0] });
    const [without, withKnock] = race([calm, knocked].map((bodies) => () => moveCrowd(bodies, arena)));
    row('one of 5,000 knocked', { ms: withKnock / 1000, '× a calm frame': withKnock / without });
  },

  spread() {
    const random = seeded(39);
    const meanOf = (moves) => moves.reduce((sum, move) => sum + move) / moves.length;
    for (const count of [200, 2000]) {
      const side = 45 * Math.sqrt(count);
      const boxes = times(count, () => [random(0, side), random(0, side), random(30, 60), random(14, 24)]);
      const bodies = boxes.map((box) => ({ shape: Polygon.rectangle(...box) }));
      const cola = () => {
        const rectangles = boxes.map(
          ([x, y, width, height]) => new webcola.Rectangle(x, x + width, y, y + height),
        );
        webcola.removeOverlaps(rectangles);
        return rectangles;
      };
      const [ours, theirs] = race([() => spread(bodies), cola]);
      row(`${count} boxes`, {
        ms: ours / 1000,
        'webcola ms': theirs / 1000,
        'mean move': meanOf(spread(bodies).map(({ moved }) => moved.length)),
        "webcola's": meanOf(cola().map(({ x, y }, i) => Math.hypot(x - boxes[i][0], y - boxes[i][1]))),
      });
    }
    const shape = Polygon.rectangle(0, 0, 45, 19);
    const start = performance.now();
    spread(times(2000, () => ({ shape })));
    row('2000 on one spot', { ms: performance.now() - start });
  },

  async tiled() {
    const results = [];
    for (const side of [316, 1000]) {
      const text = `<map width="${side}" height="${side}" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8" tileheight="8"/>
        <layer name="Solid" width="${side}" height="${side}"><data encoding="csv">${times(side * side, (i) => i % 4)}</data></layer></map>`;
      const load = () => loadTiled('map.tmx', () => text, { fullTiles: ['Solid'] });
      const samples = [];
      for (let i = 0; i < 7; i++) {
        const start = performance.now();
        await load();
        samples.push(performance.now() - start);
      }
      results.push([samples.sort((a, b) => a - b)[3], await weigh(load)]);
    }
    const [[smallTime, smallBytes], [time, bytes]] = results;
    row('1,000 × 1,000', {
      ms: time,
      'time ×': time / smallTime,
      MB: bytes / 1e6,
      'memory ×': bytes / smallBytes,
    });
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sections)) {
  console.log(name);
  await sections[name]();
}

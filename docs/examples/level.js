// Loads a Tiled map, walks a character through it and up its ladder, and draws the way it took.
import { readFile, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Polygon, Segment } from 'polygon-algebra';
import { Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG } from 'polygon-algebra/svg';
import { loadTiled } from 'polygon-algebra/tiled';

const path = fileURLToPath(new URL('level.tmx', import.meta.url));
const { items, markers } = await loadTiled(path, (file) => readFile(file, 'utf8'));
let level = Scene.of(items);

const mover = new Platformer({ up: '-y', stepHeight: 8 });
let state = mover.spawn(Polygon.rectangle(-8, -12, 16, 24).translate(markers[0].position));
const trail = [];
let coins = 0;

for (let frame = 0; frame < 400 && state.shape.centroid.x < 710; frame++) {
  const result = mover.step(state, { run: state.onLadder ? 0 : 3, climb: 3 }, level);
  const found = result.hits.map(({ item }) => item).filter(({ type }) => type === 'coin');
  level = level.without(found);
  coins += found.length;
  if (frame % 8 === 0) trail.push(state.shape.centroid);
  state = result.state;
}

const arrows = trail.slice(1).map((point, i) => new Segment(trail[i], point));
await writeFile('level.svg', drawSVG([...level, ...markers, ...arrows, state.shape], { up: '-y' }));
console.log(
  `Picked up ${coins} coins, and stands at y = ${state.shape.bounds.maxY.toFixed(1)}. See level.svg.`,
);

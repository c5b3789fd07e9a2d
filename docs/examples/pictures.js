// Draws the pictures of the guides into docs/pictures/, or into the folder given.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Circle, Polygon, Region, Segment, Vec2 } from 'polygon-algebra';
import { difference, freeSpace, minkowskiSum, offset, union } from 'polygon-algebra/boolean';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG } from 'polygon-algebra/svg';

const named = (name, shape) => ({ name, shape });

function waysOut() {
  const arena = Polygon.insideOut([0, 0, 150, 0, 150, 8, 205, 40, 150, 72, 150, 80, 0, 80]);
  const claw = Polygon.solid([20, 15, 100, 15, 100, 60, 82, 60, 74, 30, 46, 30, 38, 60, 20, 60]);
  const bodies = [
    Polygon.solid([0, 0, 26, 0, 26, 8, 8, 8, 8, 22, 0, 22]).rotate(0.25).translate([34, 24]),
    Polygon.regular(5, 12, [198, 46]),
  ];
  return [arena, claw, ...bodies, ...bodies.map((body) => Scene.of([arena, claw]).separation(body))];
}

function collideAndSeparation() {
  return ['collide', 'separation'].flatMap((query, i) => {
    const rock = Polygon.rectangle(70 * i, 0, 40, 30);
    const hero = Polygon.solid([24, 40, 52, 16, 54, 42]).translate([70 * i, -2]);
    return [named(query, rock), hero, hero[query](rock)];
  });
}

function seam() {
  const tiles = [0, 30, 60].map((x) => Polygon.rectangle(x, -20, 30, 20));
  const body = Polygon.rectangle(12, -6, 20, 20);
  return [...tiles, body, Scene.of(tiles).separation(body), Scene.of(tiles).raycast([60, 15], [0, -1]).hit];
}

function algebra() {
  const cave = union(Polygon.rectangle(0, 0, 40, 30), Polygon.rectangle(40, 10, 50, 10));
  const rock = difference(Region.ALL, cave);
  const miner = Polygon.rectangle(60, 12, 10, 10);
  const openSpace = offset(rock, 6, { join: 'miter' }).negate();
  return [rock, named('left open by the offset', openSpace), named('miner', miner), miner.separation(rock)];
}

function whereItFits() {
  const walls = Polygon.rectangle(0, 0, 120, 70).negate();
  const furniture = [new Circle([55, 42], 14), Polygon.rectangle(50, 0, 12, 16)];
  const cart = Polygon.rectangle(-10, -8, 20, 16);
  const places = freeSpace(cart, [walls, ...furniture]).islands.map((island) => named('free', island));
  return [walls, ...furniture, ...places, named('cart', cart.translate([110, 8]))];
}

/** The translations at which a subject overlaps a solid. */
const obstacleOf = (subject, solid) => minkowskiSum(solid, subject.scale(-1, [0, 0]));
const spot = (label, position) => ({ label, position });

function obstacle() {
  const [rock, hero] = [Polygon.rectangle(0, 0, 40, 30), Polygon.solid([32, 14, 52, 10, 48, 26])];
  const origin = new Vec2(140, 14);
  const { vector } = hero.separation(rock);
  return [
    named('solid', rock),
    named('subject', hero),
    named('obstacle', obstacleOf(hero, rock).translate(origin)),
    spot('origin', origin),
    new Segment(origin, origin.add(vector)),
  ];
}

function search() {
  const body = Polygon.rectangle(-3, -4, 10, 10);
  return [
    named("floor's obstacle", obstacleOf(body, Polygon.rectangle(0, -10, 30, 10))),
    named("wall's obstacle", obstacleOf(body, Polygon.rectangle(-10, 0, 10, 30))),
    spot('1', [0, 0]),
    spot('2', [0, 4]),
    spot('3', [3, 4]),
  ];
}

const folder = process.argv[2] ?? 'docs/pictures';
mkdirSync(folder, { recursive: true });
for (const [name, draw] of Object.entries({
  'ways-out': waysOut,
  'collide-and-separation': collideAndSeparation,
  seam,
  algebra,
  'free-space': whereItFits,
  obstacle,
  search,
})) {
  writeFileSync(`${folder}/${name}.svg`, drawSVG(draw()));
}

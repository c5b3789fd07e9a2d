// A turning character crosses an arena with obstacles. It prints what it hits, and draws its way.
import { writeFileSync } from 'node:fs';
import { Polygon, Segment, Vec2 } from 'polygon-algebra';
import { moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { drawSVG } from 'polygon-algebra/svg';

const level = Scene.of([
  { name: 'wall', shape: Polygon.insideOut([0, 0, 200, 0, 200, 120, 110, 120, 100, 80, 90, 120, 0, 120]) },
  { name: 'pillar', shape: Polygon.regular(6, 14, [70, 42]) },
  { name: 'crate', shape: Polygon.rectangle(140, 40, 26, 26).rotate(0.4) },
]);

let hero = Polygon.solid([0, 0, 16, 5, 0, 10, 4, 5]).translate([15, 20]);
let velocity = new Vec2(4, 1.5);
const picture = [...level];

for (let frame = 0; frame < 200; frame++) {
  const { shape, hits } = moveAndSlide(hero, velocity, level, { turn: 0.06, response: 'bounce' });
  for (const { item, normal, point } of hits) {
    if (velocity.dot(normal) >= 0) continue;
    velocity = velocity.subtract(normal.scale(2 * velocity.dot(normal)));
    picture.push({ point, normal });
    console.log(`frame ${frame}: hit the ${item.name} at (${point.x.toFixed(1)}, ${point.y.toFixed(1)})`);
  }
  if (frame % 2 === 0) picture.push(new Segment(hero.centroid, shape.centroid));
  hero = shape;
}

writeFileSync('arena.svg', drawSVG([...picture, { name: 'hero', shape: hero }]));
console.log(`The hero is ${level.overlaps(hero) ? 'in a wall' : 'still in the open'}. See arena.svg.`);

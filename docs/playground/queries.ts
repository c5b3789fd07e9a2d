import { Polygon, Vec2 } from 'polygon-algebra';
import { COLOURS, type Demo, format, View } from './view.js';

const QUERIES = ['collide', 'escape', 'separation'] as const;

/** The points of a subject and of a collider. */
const PAIRS = [
  [
    [170, 130, 250, 60, 260, 150],
    [70, 110, 220, 110, 220, 230, 70, 230],
  ],
  [
    [100, 120, 170, 120, 170, 145, 125, 145, 125, 190, 100, 190],
    [40, 80, 100, 80, 120, 200, 190, 200, 200, 80, 260, 80, 260, 250, 40, 250],
  ],
  [
    [200, 130, 245, 130, 245, 175, 200, 175],
    [40, 50, 270, 150, 40, 250],
  ],
];

export function queries(section: Element): Demo {
  const views = [...section.querySelectorAll('figure')].map((figure) => new View(figure, 300, 300));
  const code = section.querySelector('pre code')!;
  let pair = 0;
  let degrees = 0;
  let isInsideOut = false;
  let shifts = [Vec2.ZERO, Vec2.ZERO];
  let drag: { view: View; which: number; grip: Vec2 } | null = null;

  const shapes = (): [Polygon, Polygon] => [
    Polygon.solid(PAIRS[pair][0])
      .rotate((degrees * Math.PI) / 180)
      .translate(shifts[0]),
    Polygon[isInsideOut ? 'insideOut' : 'solid'](PAIRS[pair][1]).translate(shifts[1]),
  ];

  function source(): string {
    const [subject, collider] = PAIRS[pair].map((points) => `[${points.join(', ')}]`);
    const [subjectShift, colliderShift] = shifts.map(({ x, y }) => `.translate([${x}, ${y}]);`);
    return [
      `const subject = Polygon.solid(${subject})\n  .rotate((${degrees} * Math.PI) / 180)${subjectShift}`,
      `const collider = Polygon.${isInsideOut ? 'insideOut' : 'solid'}(${collider})\n  ${colliderShift}\n`,
      ...QUERIES.map((query) => `subject.${query}(collider);`),
    ].join('\n');
  }

  return {
    step(controls) {
      for (const view of views) {
        const press = view.takePress();
        if (!press) continue;
        const which = shapes()[0].contains(press) ? 0 : 1;
        drag = { view, which, grip: press.subtract(shifts[which]) };
      }
      if (drag?.view.pointer) {
        const { x, y } = drag.view.pointer.subtract(drag.grip);
        shifts[drag.which] = new Vec2(Math.round(x), Math.round(y));
      }
      shifts[0] = shifts[0].add(controls.arrows.scale(2));
      degrees = (degrees + 2 * (+controls.isOn('turnRight') - +controls.isOn('turnLeft'))) % 360;
      if (controls.wasPressed('flip')) isInsideOut = !isInsideOut;
      if (controls.wasPressed('next'))
        [pair, degrees, shifts] = [(pair + 1) % PAIRS.length, 0, [Vec2.ZERO, Vec2.ZERO]];
    },

    draw() {
      const [subject, collider] = shapes();
      QUERIES.forEach((query, i) => {
        const [view, found] = [views[i], subject[query](collider)];
        view.begin(
          found
            ? `${found.depth.toFixed(1)} along ${format(found.normal, 2)}${found.trapped ? ', trapped' : ''}`
            : 'null',
        );
        view.solid(collider, COLOURS.wall);
        view.solid(subject, COLOURS.hero);
        if (!found) return;
        view.line(found.edge.start, found.edge.end, COLOURS.prize, 3.5);
        view.ghost(subject.translate(found.vector), COLOURS.push);
        view.arrow(subject.centroid, found.vector, COLOURS.push);
      });
      if (code.textContent !== source()) code.textContent = source();
    },
  };
}

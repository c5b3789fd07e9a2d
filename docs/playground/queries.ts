import { Capsule, Circle, Polygon, Region, type Solid, Vec2 } from 'polygon-algebra';
import { clamp, COLOURS, type Demo, format, showPressed, View } from './view.js';

const QUERIES = ['collide', 'escape', 'separation'] as const;
const SIZE = 300;
/** How far within the picture the middle of a shape stays. */
const MARGIN = 20;
/** How far beside a shape a finger still takes hold of it. */
const GRIP_MARGIN = 8;

/** A shape, and the code that makes it. */
interface Example {
  readonly shape: Solid | Circle | Capsule;
  readonly code: string;
}

const polygon = (...points: number[]): Example & { shape: Polygon } => ({
  shape: Polygon.solid(points),
  code: `Polygon.solid([${points.join(', ')}])`,
});
const circle = (x: number, y: number, radius: number): Example => ({
  shape: new Circle([x, y], radius),
  code: `new Circle([${x}, ${y}], ${radius})`,
});
const capsule = (start: number[], end: number[], radius: number): Example => ({
  shape: new Capsule(start, end, radius),
  code: `new Capsule([${start.join(', ')}], [${end.join(', ')}], ${radius})`,
});
function holed(outline: number[], hole: number[]): Example {
  const [outer, inner] = [polygon(...outline), polygon(...hole)];
  return {
    shape: new Region([outer.shape, inner.shape.negate()]),
    code: `new Region([\n  ${outer.code},\n  ${inner.code}.negate(),\n])`,
  };
}

const notched = polygon(40, 80, 100, 80, 120, 200, 190, 200, 200, 80, 260, 80, 260, 250, 40, 250);

/** Each is a subject and a collider. */
const PAIRS = [
  [polygon(170, 130, 250, 60, 260, 150), polygon(70, 110, 220, 110, 220, 230, 70, 230)],
  [circle(130, 185, 30), notched],
  [capsule([190, 90], [250, 150], 20), circle(150, 160, 100)],
  [
    holed([110, 60, 250, 60, 250, 200, 110, 200], [130, 80, 230, 80, 230, 180, 130, 180]),
    circle(150, 150, 36),
  ],
  [polygon(100, 120, 170, 120, 170, 145, 125, 145, 125, 190, 100, 190), notched],
  [polygon(200, 130, 245, 130, 245, 175, 200, 175), polygon(40, 50, 270, 150, 40, 250)],
];

/** As much of a shift as leaves a shape in the picture, in whole units. */
function limited(shift: Vec2, { shape }: Example): Vec2 {
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const middle = shape.centroid[axis];
    return Math.round(clamp(shift[axis], MARGIN - middle, SIZE - MARGIN - middle));
  });
  return new Vec2(x, y);
}

export function queries(section: Element): Demo {
  const views = [...section.querySelectorAll('figure')].map(
    (figure) => new View(figure, SIZE, SIZE, (point) => shapeAt(point) >= 0),
  );
  const code = section.querySelector('pre code')!;
  let pair = 0;
  let degrees = 0;
  let isInsideOut = false;
  let shifts = [Vec2.ZERO, Vec2.ZERO];
  let drag = { which: 0, grip: Vec2.ZERO };

  function shapes(): Example['shape'][] {
    const [subject, collider] = PAIRS[pair].map(({ shape }) => shape);
    return [
      subject.rotate((degrees * Math.PI) / 180).translate(shifts[0]),
      (isInsideOut ? collider.negate() : collider).translate(shifts[1]),
    ];
  }

  /** 0 for the subject, 1 for the collider, and -1 for the background. An inside-out collider is held within its outline. */
  function shapeAt(point: Vec2): number {
    const [subject] = shapes();
    return [subject, PAIRS[pair][1].shape.translate(shifts[1])].findIndex((shape) =>
      shape.inflate(GRIP_MARGIN).contains(point),
    );
  }

  function source(): string {
    const [subject, collider] = PAIRS[pair].map(({ code }) => code);
    const [subjectShift, colliderShift] = shifts.map(({ x, y }) => `.translate([${x}, ${y}]);`);
    return [
      `const subject = ${subject}\n  .rotate((${degrees} * Math.PI) / 180)${subjectShift}`,
      `const collider = ${collider}\n  ${isInsideOut ? '.negate()' : ''}${colliderShift}\n`,
      ...QUERIES.map((query) => `subject.${query}(collider);`),
    ].join('\n');
  }

  return {
    step(controls) {
      for (const { from, to, isPress } of views.flatMap((view) => view.takeStrokes())) {
        if (isPress) {
          const which = Math.max(0, shapeAt(from));
          drag = { which, grip: from.subtract(shifts[which]) };
        }
        shifts[drag.which] = limited(to.subtract(drag.grip), PAIRS[pair][drag.which]);
      }
      shifts[0] = limited(shifts[0].add(controls.arrows.scale(2)), PAIRS[pair][0]);
      degrees = (degrees + 2 * (+controls.isOn('turnRight') - +controls.isOn('turnLeft'))) % 360;
      if (controls.wasPressed('flip')) isInsideOut = !isInsideOut;
      if (controls.wasPressed('next'))
        [pair, degrees, isInsideOut, shifts] = [(pair + 1) % PAIRS.length, 0, false, [Vec2.ZERO, Vec2.ZERO]];
    },

    draw() {
      const [subject, collider] = shapes();
      showPressed(section, 'flip', isInsideOut);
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
        if (found.edge) view.line(found.edge.start, found.edge.end, COLOURS.prize, 3.5);
        view.ghost(subject.translate(found.vector), COLOURS.push);
        view.arrow(subject.centroid, found.vector, COLOURS.push);
      });
      if (code.textContent !== source()) code.textContent = source();
    },
  };
}

import { type AnyShape, Circle, Polygon, type Region, Vec2 } from 'polygon-algebra';
import { freeSpace } from 'polygon-algebra/boolean';
import { spread } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, format, View } from './view.js';

const WALLS = Polygon.insideOut([20, 20, 430, 20, 430, 300, 290, 300, 290, 430, 20, 430]);

/** Some overlap at the start, so that there is something to spread. */
const FURNITURE: { readonly name: string; readonly shape: AnyShape }[] = [
  { name: 'desk', shape: Polygon.rectangle(60, 330, 100, 50) },
  { name: 'sofa', shape: Polygon.solid([20, 20, 190, 20, 190, 70, 70, 70, 70, 150, 20, 150]) },
  { name: 'bed', shape: Polygon.rectangle(320, 20, 110, 150) },
  { name: 'table', shape: new Circle([290, 170], 48) },
  { name: 'chair', shape: Polygon.rectangle(225, 175, 36, 36).rotate(0.5) },
  { name: 'stool', shape: new Circle([280, 220], 18) },
];

export function room(section: Element): Demo {
  const view = new View(section, 450, 450, (point) => pieceAt(point) >= 0);
  let shapes = FURNITURE.map(({ shape }) => shape);
  let chosen = 0;
  /** From the centre of the chosen piece to where it is held. */
  let grip = Vec2.ZERO;

  /** The last piece is drawn on top. */
  function pieceAt(point: Vec2): number {
    return shapes.findLastIndex((shape) => shape.contains(point));
  }

  /** Every place of the chosen piece's centre at which it is clear of the walls and of the other pieces. */
  function places(): Region {
    const piece = shapes[chosen];
    return freeSpace(piece, [WALLS, ...shapes.toSpliced(chosen, 1)]).translate(piece.centroid);
  }

  return {
    step(controls) {
      if (controls.wasPressed('restart')) [shapes, chosen] = [FURNITURE.map(({ shape }) => shape), 0];
      if (controls.wasPressed('next')) chosen = (chosen + 1) % shapes.length;
      for (const { to, isPress } of view.takeStrokes()) {
        if (isPress && pieceAt(to) >= 0) chosen = pieceAt(to);
        const piece = shapes[chosen];
        if (isPress) grip = to.subtract(piece.centroid);
        shapes[chosen] = piece.translate(to.subtract(grip).subtract(piece.centroid));
      }
      const turn = 0.03 * (+controls.isOn('turnRight') - +controls.isOn('turnLeft'));
      shapes[chosen] = shapes[chosen].rotate(turn).translate(controls.arrows.scale(3)).keepOut(WALLS);
      if (controls.wasPressed('jump')) {
        // Large pieces keep their places first.
        const bodies = shapes.map((shape) => ({ shape, weight: shape.bounds.width * shape.bounds.height }));
        shapes = spread(bodies, Scene.of([WALLS]), { gap: 4 }).map(({ shape }) => shape);
      }
    },

    draw() {
      const [free, { centroid }] = [places(), shapes[chosen]];
      const overlapping = new Set(
        shapes.filter((shape) => shapes.some((other) => other !== shape && other.overlaps(shape))),
      );
      const share = ((100 * free.area) / WALLS.area).toFixed(0);
      view.begin(
        `${FURNITURE[chosen].name} at ${format(centroid)} fits in ${share}%, ${overlapping.size} overlap`,
      );
      view.solid(WALLS, COLOURS.wall);
      view.solid(free, COLOURS.ground);
      shapes.forEach((shape, i) =>
        view.solid(
          shape,
          i === chosen ? COLOURS.hero : overlapping.has(shape) ? COLOURS.push : COLOURS.moving,
        ),
      );
      view.dots([new Circle(centroid, 4)], COLOURS.hero);
    },
  };
}

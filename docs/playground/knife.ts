import { Circle, Polygon, type Region, Segment, Vec2 } from 'polygon-algebra';
import { clip, convexParts, difference, split, union } from 'polygon-algebra/boolean';
import { moveAndSlide } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { COLOURS, type Demo, showPressed, View } from './view.js';

const CENTRE = new Vec2(225, 225);
/** How far each part is nudged from a cut, where it has room. */
const NUDGE = 5;
/** A shorter drag has no clear direction. */
const MIN_DRAG = 8;

/** The line through two points, across the whole picture. A knife that ended within a part would cut nothing off. */
function bladeThrough(from: Vec2, to: Vec2): Vec2[] {
  const reach = to.subtract(from).normalize().scale(1000);
  return [from.subtract(reach), from.add(reach)];
}

export function knife(section: Element): Demo {
  const view = new View(section, 450, 450);
  const frame = Polygon.rectangle(0, 0, 450, 450).negate();
  const teeth = Polygon.regular(4, 160, CENTRE);
  const wheel = difference(
    union(teeth, teeth.rotate(Math.PI / 4), new Circle(CENTRE, 132)),
    new Circle(CENTRE, 45),
  );
  let parts: Region[] = [wheel];
  let tiles: Polygon[] = [];
  let showsTiles = false;
  let start = Vec2.ZERO;
  let blade: Vec2[] | null = null;
  let slices = 0;

  function cut(points: Vec2[]): void {
    const { normal } = new Segment(points[0], points[1]);
    const pieces = parts.map((part) => split(part, points));
    const fresh = pieces.filter(({ length }) => length > 1).flat();
    let scene = Scene.of<Polygon | Region>([frame, ...pieces.flat()]);
    parts = pieces.flat().map((part) => {
      if (!fresh.includes(part)) return part;
      const nudge = normal.scale(NUDGE * Math.sign(normal.dot(part.centroid.subtract(points[0]))));
      scene = scene.without([part]);
      const { shape } = moveAndSlide(part, nudge, scene);
      scene = scene.with([shape]);
      return shape;
    });
  }

  return {
    step(controls) {
      const before = parts;
      if (controls.wasPressed('flip')) showsTiles = !showsTiles;
      if (controls.wasPressed('restart')) parts = [wheel];
      if (controls.wasPressed('jump')) {
        const way = Vec2.fromAngle(2 * ++slices);
        const from = CENTRE.add(way.perpendicular().scale(20));
        cut(bladeThrough(from, from.add(way)));
      }
      for (const { to, isPress } of view.takeStrokes()) {
        if (isPress) start = to;
        blade = to.distanceTo(start) > MIN_DRAG ? bladeThrough(start, to) : null;
      }
      if (blade && !view.pointer) {
        cut(blade);
        blade = null;
      }
      if (parts !== before || tiles.length === 0)
        tiles = parts.flatMap((part) => convexParts(part, { maxVertices: 8 }));
    },

    draw() {
      const area = parts.reduce((sum, part) => sum + part.area, 0);
      view.begin(
        `${parts.length} part${parts.length > 1 ? 's' : ''}, area ${area.toFixed(1)}${showsTiles ? `, ${tiles.length} convex` : ''}`,
      );
      showPressed(section, 'flip', showsTiles);
      for (const part of showsTiles ? tiles : parts) view.solid(part, COLOURS.ground);
      if (!blade) return;
      view.path(blade, COLOURS.wall, 1);
      for (const part of parts) for (const stretch of clip(blade, part)) view.path(stretch, COLOURS.push, 3);
    },
  };
}

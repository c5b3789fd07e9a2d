// The share of a workload's calls that the filter of casts answers. It reads the library's insides.
import { FastCast } from '../../dist/cspace/fast-path/cast.js';
import { pointAt } from '../../dist/geometry/placed.js';
import { Vec2 } from '../../dist/index.js';
import { Platformer } from '../../dist/move/index.js';
import { fastSlide } from '../../dist/move/top-down/fast-path.js';
import { fastStep } from '../../dist/move/platformer/fast-path.js';
import { readInput } from '../../dist/move/platformer/settings.js';
import { SceneWorld } from '../../dist/move/world/world.js';
import { Scene } from '../../dist/scene/index.js';
import { shapeOf } from './ours.mjs';

const shareOf = (calls, isAnswered) => calls.filter(isAnswered).length / calls.length;

const ofCasts =
  (isAnswered) =>
  ({ shapes, subject, casts, reach }) => {
    const world = new SceneWorld(Scene.of(shapes.map(shapeOf)));
    const placedAt = (at) =>
      subject.points.length > 1 || subject.radius ? shapeOf(subject).translate(at) : pointAt(at.x, at.y);
    return shareOf(casts, ({ from, delta }) => isAnswered(placedAt(from), Vec2.from(delta), world, reach));
  };

export const filterShares = {
  ray: ofCasts(
    (point, { x, y }, world, reach) =>
      FastCast.run('ray', point, world, { x: x / reach, y: y / reach }, reach).impact !== undefined,
  ),
  sweep: ofCasts((body, delta, world) => FastCast.run('sweep', body, world, delta, 1).impact !== undefined),
  slide: ofCasts((body, delta, world) => fastSlide(body, delta, world, true)),
  character({ tiles, hero, walk, gravity, jump, wantsJump }) {
    const [scene, mover] = [Scene.of(tiles.map(shapeOf)), new Platformer({ up: '+y', gravity })];
    const { settings } = mover;
    let state = mover.spawn(shapeOf(hero));
    return shareOf(wantsJump, (jumps) => {
      const input = readInput({ run: walk, jump: jumps ? jump : 0 });
      const outcome = fastStep({ state, input, settings, dt: 1 }, new SceneWorld(scene));
      ({ state } = mover.step(state, input, scene));
      return outcome;
    });
  },
};

import { patrol, Platformer } from 'polygon-algebra/move';
import { Scene } from 'polygon-algebra/scene';
import { bodiesAt } from './rough-levels.js';
import { list } from './shapes.js';

/** A body of each kind, by name. Each is 16 wide, and stands on the origin. */
export const STANDING_BODIES = bodiesAt(0, 0, 8).map((body, i) => [
  ['a box', 'a circle', 'a capsule', 'a 12-gon', 'a rounded box'][i],
  body.translate([0, -body.bounds.minY]),
]);

/** A character in a level with y up. Items with a velocity move on before each step. */
export function play(body, items, options = {}) {
  const mover = new Platformer({ up: '+y', ...options });
  const game = {
    state: mover.spawn(body),
    /** The result of each step, with how far the body moved in it. `stepOptions` may be a function of the state. */
    steps: (count, input = {}, stepOptions = undefined) =>
      list(count, () => {
        items = items.map((item) => (item.velocity ? patrol(item, {}) : item));
        const own = typeof stepOptions === 'function' ? stepOptions(game.state) : stepOptions;
        const result = mover.step(game.state, input, Scene.of(items), own);
        const moved = result.state.shape.centroid.subtract(game.state.shape.centroid);
        game.state = result.state;
        return { ...result, moved };
      }),
    get feet() {
      const { center, minY } = game.state.shape.bounds;
      return { x: center.x, y: minY };
    },
  };
  return game;
}

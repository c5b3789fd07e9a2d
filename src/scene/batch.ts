import { boxOf } from '../geometry/box-of.js';
import { type Box, EVERYWHERE } from '../math/bounds.js';
import type { Shape } from '../shape/shape.js';
import { Bvh } from '../spatial/bvh.js';
import { finish, inRanges, STEP_SIZE, type Steps } from '../spatial/steps.js';

/** Some items, with the shape that each had when it was added, and the indices of those that were moving then. */
export interface Contents<Item> {
  readonly items: readonly Item[];
  readonly shapes: readonly Shape[];
  readonly moving: readonly number[];
}

type Indices<Item> = Map<Item, number | number[]>;

/** Indexed items, of which there is at least one. Many scenes share a batch. */
export class Batch<Item> implements Contents<Item> {
  readonly items: readonly Item[];
  readonly shapes: readonly Shape[];
  readonly moving: readonly number[];
  readonly tree: Bvh;
  #indices: Indices<Item> | undefined;

  private constructor({ items, shapes, moving }: Contents<Item>, tree: Bvh, indices?: Indices<Item>) {
    this.items = items;
    this.shapes = shapes;
    this.moving = moving;
    this.tree = tree;
    this.#indices = indices;
  }

  static of<Item>(contents: Contents<Item>): Batch<Item> {
    return new Batch(contents, Bvh.over(contents.shapes, solidBoxOf));
  }

  /** Likewise in steps. The table of `indicesOf` is made too if it is wanted, as its first use would take long. */
  static *inSteps<Item>(contents: Contents<Item>, wantsIndices: boolean): Steps<Batch<Item>> {
    const tree = yield* Bvh.inSteps(contents.shapes, solidBoxOf);
    return new Batch(contents, tree, wantsIndices ? yield* indicesByItem(contents.items) : undefined);
  }

  get hasIndices(): boolean {
    return this.#indices !== undefined;
  }

  /** Where an item stands: a scene may hold it several times, or not at all. */
  indicesOf(item: Item): readonly number[] {
    const indices = (this.#indices ??= finish(indicesByItem(this.items))).get(item) ?? NOWHERE;
    return typeof indices === 'number' ? [indices] : indices;
  }
}

const NOWHERE: readonly number[] = [];

function* indicesByItem<Item>(items: readonly Item[]): Steps<Indices<Item>> {
  const indices: Indices<Item> = new Map();
  yield* inRanges(items.length, STEP_SIZE, (from, to) => {
    for (let index = from; index < to; index++) {
      const earlier = indices.get(items[index]);
      if (typeof earlier === 'object') earlier.push(index);
      else indices.set(items[index], earlier === undefined ? index : [earlier, index]);
    }
  });
  return indices;
}

function solidBoxOf(shape: Shape): Box {
  return shape.isInverted || shape.figure.isEmpty ? EVERYWHERE : boxOf(shape);
}

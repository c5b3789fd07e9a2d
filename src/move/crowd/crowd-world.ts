import type { Placed } from '../../geometry/placed.js';
import type { AnyItem, QueryOptions } from '../../scene/items.js';
import type { Scene } from '../../scene/scene.js';
import type { Shape } from '../../shape/shape.js';
import { SceneWorld } from '../world/world.js';

/** A scene without the items whose shapes are those of a crowd's own bodies. */
export class CrowdWorld<Item extends AnyItem> extends SceneWorld<Item> {
  private readonly bodies: readonly Placed[];
  private shapes: Set<Placed> | undefined = undefined;

  constructor(scene: Scene<Item>, where: QueryOptions<Item>['where'], bodies: readonly Placed[]) {
    super(scene, where);
    this.bodies = bodies;
  }

  override shapeAt(layer: number, leaf: number): Shape | null {
    this.shapes ??= new Set(this.bodies);
    return this.shapes.has(this.layers[layer].batch.shapes[leaf]) ? null : super.shapeAt(layer, leaf);
  }
}

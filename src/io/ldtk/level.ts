import { Bounds } from '../../math/bounds.js';
import { Vec2 } from '../../math/vec2.js';
import { Polygon } from '../../shape/polygon.js';
import type { Element } from '../element.js';
import type { Budget } from '../limits.js';
import { atPlace } from '../reading.js';
import type { LDtkItem, LDtkLevel, LDtkObject } from './contents.js';

const LAYER_KINDS = ['IntGrid', 'Entities', 'Tiles', 'AutoLayer'];
const NO_TAGS: readonly string[] = Object.freeze([]);

export class LevelReader {
  readonly warnings = new Set<string>();
  /** By the uid of a layer's definition, the names of its values. */
  private readonly names = new Map<number, Map<number, string>>();
  /** By the uid of a tileset, the tags of its tiles. */
  private readonly tags = new Map<unknown, Map<unknown, string[]>>();
  private readonly budget: Budget;

  constructor(project: Element, budget: Budget) {
    this.budget = budget;
    for (const layer of project.child('defs')?.children('layers') ?? []) {
      // Before LDtk 1.0, a value may be known only by its place in the list.
      const values = layer.children('intGridValues');
      this.names.set(
        layer.count('uid'),
        new Map(values.map((value, i) => [value.count('value', i + 1), value.text('identifier')])),
      );
    }
    for (const tileset of project.child('defs')?.children('tilesets') ?? []) {
      const tags = new Map<unknown, string[]>();
      for (const tag of tileset.children('enumTags'))
        for (const id of tag.list('tileIds'))
          if (!tags.get(id)?.push(tag.text('enumValueId'))) tags.set(id, [tag.text('enumValueId')]);
      if (tags.size > 0) this.tags.set(tileset.fields.uid, tags);
    }
  }

  /** Checks and counts the cells of a level. The returned function makes the level, so that all limits are checked first. */
  plan(level: Element, world: string, isLinear: boolean): () => LDtkLevel {
    const corner = isLinear ? Vec2.ZERO : new Vec2(level.number('worldX'), level.number('worldY'));
    const originOf = (layer: Element): Vec2 =>
      corner.add([layer.number('__pxTotalOffsetX', 0), layer.number('__pxTotalOffsetY', 0)]);
    const layers = level.children('layerInstances');
    const grids = layers.map((layer) => ({
      layer,
      cells: layer.choice('__type', LAYER_KINDS) === 'IntGrid' ? this.cellsOf(layer) : null,
    }));
    return () => ({
      id: level.text('iid'),
      depth: level.number('worldDepth', 0),
      name: level.text('identifier'),
      world,
      bounds: boundsAt(corner, level.count('pxWid'), level.count('pxHei')),
      items: grids.flatMap(({ layer, cells }) =>
        atPlace(layer, () => [
          ...(cells ? this.itemsOf(layer, cells, originOf(layer)) : []),
          ...this.taggedTilesOf(layer, originOf(layer)),
        ]),
      ),
      objects: layers.flatMap((layer) =>
        layer
          .children('entityInstances')
          .map((entity) => atPlace(entity, () => objectOf(entity, layer, originOf(layer)))),
      ),
      properties: fieldsOf(level),
    });
  }

  private cellsOf(layer: Element): number[] {
    const [width, height, cells] = [layer.count('__cWid'), layer.count('__cHei'), layer.fields.intGridCsv];
    this.budget.spend(width * height, 'cells', layer);
    if (!Array.isArray(cells))
      throw layer.fault(`Its intGridCsv must be an array, but is ${layer.describe(cells)}.`);
    if (cells.length !== width * height)
      throw layer.fault(`It holds ${cells.length} cells, but ${width} × ${height} is ${width * height}.`);
    let filled = 0;
    cells.forEach((value: unknown, i) => {
      if (!Number.isInteger(value) || (value as number) < 0)
        throw layer.fault(
          `Its cell in column ${i % width}, row ${Math.floor(i / width)} is ${layer.describe(value)}, which is not an IntGrid value.`,
        );
      if (value !== 0) filled++;
    });
    this.budget.spend(filled, 'shapes', layer);
    return cells as number[];
  }

  private itemsOf(layer: Element, cells: number[], origin: Vec2): LDtkItem[] {
    const [name, width, size] = [
      layer.text('__identifier'),
      layer.count('__cWid'),
      layer.count('__gridSize'),
    ];
    const names = this.names.get(layer.count('layerDefUid'));
    const visible = layer.flag('visible', true);
    const unknown = new Set<number>();
    const items: LDtkItem[] = [];
    cells.forEach((value, i) => {
      if (value === 0) return;
      const type = names?.get(value);
      if (type === undefined) unknown.add(value);
      const shape = Polygon.rectangle(
        origin.x + size * (i % width),
        origin.y + size * Math.floor(i / width),
        size,
        size,
      );
      items.push({ shape, layer: name, type: type ?? '', value, tags: NO_TAGS, visible });
    });
    for (const value of unknown)
      this.warnings.add(`${layer.place}: It uses the value ${value}, which the project does not define.`);
    return items;
  }

  private taggedTilesOf(layer: Element, origin: Vec2): LDtkItem[] {
    const tagsById = this.tags.get(layer.fields.__tilesetDefUid);
    if (!tagsById) return [];
    const [name, size, visible] = [
      layer.text('__identifier'),
      layer.count('__gridSize'),
      layer.flag('visible', true),
    ];
    return [...layer.children('gridTiles'), ...layer.children('autoLayerTiles')].flatMap((tile) => {
      const tags = tagsById.get(tile.fields.t);
      if (!tags) return [];
      this.budget.spend(1, 'shapes', layer);
      // A rule may draw a tile a few pixels off its cell.
      const { x, y } = origin.add(tile.pair('px').map((pixel) => size * Math.round(pixel / size)));
      return {
        shape: Polygon.rectangle(x, y, size, size),
        layer: name,
        type: tags[0],
        value: 0,
        tags: Object.freeze(tags),
        visible,
      };
    });
  }
}

function boundsAt({ x, y }: Vec2, width: number, height: number): Bounds {
  return new Bounds(x, y, x + width, y + height);
}

function fieldsOf(owner: Element): Readonly<Record<string, unknown>> {
  const fields = owner.children('fieldInstances');
  return Object.freeze(
    Object.fromEntries(fields.map((field) => [field.text('__identifier'), field.fields.__value])),
  );
}

function objectOf(entity: Element, layer: Element, origin: Vec2): LDtkObject {
  const position = origin.add(entity.pair('px'));
  const [width, height, [pivotX, pivotY]] = [
    entity.count('width'),
    entity.count('height'),
    entity.pair('__pivot'),
  ];
  return {
    id: entity.text('iid'),
    layer: layer.text('__identifier'),
    type: entity.text('__identifier'),
    tags: entity.list('__tags').map(String),
    position,
    bounds: boundsAt(position.subtract([pivotX * width, pivotY * height]), width, height),
    properties: fieldsOf(entity),
  };
}

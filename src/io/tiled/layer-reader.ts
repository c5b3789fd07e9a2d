// Walks the layers of a map, and gathers its shapes.
import type { Box } from '../../math/bounds.js';
import { describe } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { Solid } from '../../shape/any-shape.js';
import { Polygon } from '../../shape/polygon.js';
import { atPlace } from '../reading.js';
import { readCells } from './cells.js';
import type { TiledItem, TiledLabels, TiledMarker } from './contents.js';
import type { Element } from './element.js';
import type { FullObject, Library } from './library.js';
import { MAX_CELLS_IN_LAYER, MAX_CELLS_IN_MAP, MAX_ITEMS, MAX_NESTING, requireWithin } from './limits.js';
import { type Form, formOf, mapForm, poseOf, solidify } from './objects.js';
import { propertiesOf, type TiledProperties } from './properties.js';
import { isEmptyCell, PlacedTile, type TilesetUse } from './tileset.js';

/** What a layer takes from the groups around it, and hands on. */
interface Context {
  readonly layer: string;
  readonly offset: Vec2;
  readonly properties: TiledProperties;
  readonly hasFullTiles: boolean;
  readonly depth: number;
}

/** A form, and what its tile and its object say of it. */
interface Part extends Omit<TiledLabels, 'layer'> {
  readonly form: Form;
}

/** An item or a marker that only lacks its place. */
interface Stamp {
  readonly form: Solid | Vec2;
  readonly labels: Omit<TiledItem, 'shape'>;
}

export interface HarvestTerms {
  readonly library: Library;
  readonly uses: readonly TilesetUse[];
  readonly cell: Vec2;
  readonly isInfinite: boolean;
  readonly fullTiles: ReadonlySet<string>;
  readonly lineWidth: number;
}

const TRAITS = ['oneWay', 'ladder', 'sensor'] as const;

export class LayerReader {
  readonly items: TiledItem[] = [];
  readonly markers: TiledMarker[] = [];
  readonly warnings = new Set<string>();
  readonly layerNames = new Set<string>();
  /** The pixels that each chunk of an infinite map covers. */
  readonly chunks: Box[] = [];
  private readonly terms: HarvestTerms;
  private readonly partsByTile = new Map<Element, Part[]>();
  private cellCount = 0;

  constructor(terms: HarvestTerms) {
    this.terms = terms;
  }

  async readLayers(
    parent: Element,
    around: Context = { layer: '', offset: Vec2.ZERO, properties: {}, hasFullTiles: false, depth: 0 },
  ): Promise<void> {
    requireWithin(around.depth, MAX_NESTING, 'groups within groups', parent.file);
    for (const layer of parent.children('layers')) {
      const name = layer.text('name');
      const type = layer.text('type');
      this.layerNames.add(name);
      const context = {
        layer: name,
        offset: around.offset.add([layer.number('offsetx', 0), layer.number('offsety', 0)]),
        properties: { ...around.properties, ...propertiesOf(layer) },
        hasFullTiles: around.hasFullTiles || this.terms.fullTiles.has(name),
        depth: around.depth + 1,
      };
      if (type === 'group') await this.readLayers(layer, context);
      else if (type === 'tilelayer') await this.readTiles(layer, context);
      else if (type === 'objectgroup')
        for (const object of layer.children('objects'))
          await this.readObject(await this.terms.library.complete(object, this.terms.uses), context);
      else if (type !== 'imagelayer')
        throw layer.fault(`Its type is ${describe(type)}, which is not a kind of layer.`);
    }
  }

  private readonly warn = (element: Element, text: string): void => {
    this.warnings.add(`${element.place}: ${text}`);
  };

  private async readTiles(layer: Element, context: Context): Promise<void> {
    const { cell, isInfinite } = this.terms;
    const stampsByGid = new Map<number, Stamp[]>();
    const { data } = layer.fields;
    const isBlank =
      isInfinite &&
      (data === undefined ||
        (typeof data === 'string' ? !data.trim() : Array.isArray(data) && data.length === 0));
    for (const chunk of layer.has('chunks') || isBlank ? layer.children('chunks') : [layer]) {
      const [width, height] = [chunk.count('width'), chunk.count('height')];
      requireWithin(width * height, MAX_CELLS_IN_LAYER, 'cells in the layer', chunk.place);
      requireWithin((this.cellCount += width * height), MAX_CELLS_IN_MAP, 'cells in the map', chunk.place);
      const cells = readCells(layer, chunk, width, height);
      const [minX, minY] = [chunk.number('x', 0) * cell.x, chunk.number('y', 0) * cell.y];
      this.chunks.push({ minX, minY, maxX: minX + width * cell.x, maxY: minY + height * cell.y });

      let count = this.items.length + this.markers.length;
      for (let i = 0; i < cells.length; i++) {
        if (isEmptyCell(cells[i])) continue;
        if (!stampsByGid.has(cells[i]))
          stampsByGid.set(cells[i], await this.stampsForCell(cells[i], layer, context));
        count += stampsByGid.get(cells[i])?.length ?? 0;
      }
      requireWithin(count, MAX_ITEMS, 'shapes', chunk.place);
      atPlace(chunk, () => {
        for (let i = 0; i < cells.length; i++) {
          const stamps = stampsByGid.get(cells[i]);
          if (stamps)
            this.put(
              stamps,
              context.offset.add([minX + (i % width) * cell.x, minY + Math.floor(i / width) * cell.y]),
            );
        }
      });
    }
  }

  private async stampsForCell(gid: number, layer: Element, context: Context): Promise<Stamp[]> {
    const { cell, uses } = this.terms;
    const placed = new PlacedTile(gid, uses, layer);
    const parts = await this.partsOf(placed, layer);
    const fitted = atPlace(layer, () =>
      parts.map((part) => ({ ...part, form: mapForm(part.form, placed.inCell(cell)) })),
    );
    return atPlace(layer, () =>
      [...fitted, ...this.filling(placed, parts, Vec2.ZERO, cell, context)].map((part) =>
        this.stampOf(part, layer, context),
      ),
    );
  }

  private async readObject({ object, properties, uses }: FullObject, context: Context): Promise<void> {
    const gid = object.count('gid', 0);
    const placed = isEmptyCell(gid) ? null : new PlacedTile(gid, uses, object);
    const tileParts = placed ? await this.partsOf(placed, object) : [];
    atPlace(object, () => {
      const form = placed ? null : formOf(object, this.warn);
      const parts = placed
        ? this.inObject(object, placed, tileParts, context)
        : form
          ? [{ form, name: '', type: '', properties: {} }]
          : [];
      const labelled = parts.map((part) => ({
        form: part.form,
        id: object.has('id') ? object.count('id') : undefined,
        name: object.text('name') || part.name,
        type: object.type || part.type,
        properties: { ...part.properties, ...properties },
      }));
      requireWithin(this.items.length + this.markers.length + parts.length, MAX_ITEMS, 'shapes', object.file);
      this.put(
        labelled.map((part) => this.stampOf(part, object, context)),
        context.offset,
      );
    });
  }

  /** The parts of a tile, as a tile object stretches and turns them. */
  private inObject(object: Element, placed: PlacedTile, parts: Part[], context: Context): Part[] {
    const box = new Vec2(
      object.number('width', 0) || placed.size.x,
      object.number('height', 0) || placed.size.y,
    );
    const corner = placed.cornerOfObject(box);
    const fitted = parts.map((part) => ({ ...part, form: mapForm(part.form, placed.inBox(corner, box)) }));
    return [...fitted, ...this.filling(placed, parts, corner, box, context)].map((part) => ({
      ...part,
      form: mapForm(part.form, poseOf(object)),
    }));
  }

  /** A whole box, for a tile that has no collision shape in a layer of full tiles. */
  private filling({ tile }: PlacedTile, parts: Part[], corner: Vec2, box: Vec2, context: Context): Part[] {
    if (!context.hasFullTiles || parts.some(({ form }) => !(form instanceof Vec2))) return [];
    return [
      {
        form: Polygon.rectangle(corner.x, corner.y, box.x, box.y),
        name: '',
        type: tile.type,
        properties: propertiesOf(tile),
      },
    ];
  }

  /** The collision shapes of a tile, in its own pixels. */
  private async partsOf({ tileset, id, tile }: PlacedTile, user: Element): Promise<Part[]> {
    if (!tileset.has(id))
      this.warn(user, `It uses tile ${id} of ${tileset.element.place}, which has no such tile.`);
    const known = this.partsByTile.get(tile);
    if (known) return known;
    const parts: Part[] = [];
    for (const given of tile.child('objectgroup')?.children('objects') ?? []) {
      const { object, properties } = await this.terms.library.complete(given, []);
      const form = formOf(object, this.warn);
      if (form)
        parts.push({
          form,
          name: object.text('name'),
          type: object.type || tile.type,
          properties: { ...propertiesOf(tile), ...properties },
        });
    }
    this.partsByTile.set(tile, parts);
    return parts;
  }

  private stampOf({ form, id, name, type, properties: own }: Part, user: Element, context: Context): Stamp {
    const properties = Object.freeze({ ...context.properties, ...own });
    const traits: Partial<Record<(typeof TRAITS)[number], boolean>> = {};
    for (const trait of TRAITS) {
      const value = properties[trait];
      if (typeof value === 'boolean' && !(form instanceof Vec2)) traits[trait] = value;
      else if (value !== undefined && typeof value !== 'boolean')
        this.warn(user, `Its property ${trait} is ${describe(value)}, and has no effect. Make it a bool.`);
    }
    return {
      form: solidify(form, this.terms.lineWidth),
      labels: { ...(id !== undefined && { id }), layer: context.layer, name, type, properties, ...traits },
    };
  }

  private put(stamps: Stamp[], at: Vec2): void {
    for (const { form, labels } of stamps) {
      if (form instanceof Vec2) this.markers.push({ position: form.add(at), ...labels });
      else this.items.push({ shape: form.translate(at), ...labels });
    }
  }
}

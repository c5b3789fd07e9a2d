import { Polygon } from '../../shape/polygon.js';
import { atPlace } from '../reading.js';
import { hasCells, readCells } from './cells.js';
import type { Element } from '../element.js';
import { type Form, mapForm, verticesIn } from './forms.js';
import type { Block } from './grid.js';
import type { Layer } from './layers.js';
import type { MapReader, Part, Prefab } from './map-reader.js';
import { isEmptyCell, PlacedTile } from './placed-tile.js';

/** A block of cells as the file has it. A layer of a finite map is one chunk. */
export interface Chunk extends Block {
  readonly element: Element;
}

export function chunksOf({ element: layer }: Layer): Chunk[] {
  const chunks = layer.has('chunks') || !hasCells(layer) ? layer.children('chunks') : [layer];
  return chunks.map((element) => ({
    element,
    x: element.number('x', 0),
    y: element.number('y', 0),
    width: element.count('width'),
    height: element.count('height'),
  }));
}

/** Unpacks a layer and counts its shapes. The returned function makes the shapes, so that all limits are checked first. */
export async function planTileLayer(layer: Layer, reader: MapReader): Promise<() => void> {
  const { grid, budget } = reader.settings;
  const prefabsByGid = new Map<number, Prefab[]>();
  const filled: [Chunk, ArrayLike<number>][] = [];
  for (const chunk of chunksOf(layer)) {
    const cells = readCells(layer.element, chunk.element, chunk.width, chunk.height);
    let count = 0;
    let prefabs: Prefab[] = [];
    for (let i = 0, last = 0; i < cells.length; i++) {
      if (isEmptyCell(cells[i])) continue;
      // Equal tiles come in runs, which saves most lookups.
      if (cells[i] !== last) {
        last = cells[i];
        prefabs = prefabsByGid.get(last) ?? (await prefabsOf(last, layer, reader));
        prefabsByGid.set(last, prefabs);
      }
      count += prefabs.length;
    }
    budget.spend(count, 'shapes', chunk.element);
    if (count > 0) filled.push([chunk, cells]);
  }

  return () => {
    for (const [{ element, x, y, width }, cells] of filled) {
      atPlace(element, () => {
        for (let i = 0; i < cells.length; i++) {
          const prefabs = isEmptyCell(cells[i]) ? undefined : prefabsByGid.get(cells[i]);
          if (prefabs?.length)
            reader.put(prefabs, layer.offset.add(grid.cornerOf(x + (i % width), y + Math.floor(i / width))));
        }
      });
    }
  };
}

async function prefabsOf(gid: number, layer: Layer, reader: MapReader): Promise<Prefab[]> {
  const { grid, uses, budget } = reader.settings;
  const { element } = layer;
  const placed = new PlacedTile(gid, uses, grid, element);
  reader.warnIfMissing(placed, element);
  const parts = await reader.partsOf(placed);
  const isFull = reader.isFull(parts, layer);
  budget.spend(
    parts.reduce((sum, { form }) => sum + verticesIn(form), 4),
    'vertices',
    element,
  );
  reader.hasPlainTiles ||= parts.length === 0;
  if (parts.length === 0 && !isFull) return [];

  return atPlace(element, () => {
    const size = reader.sizeOf(placed);
    const fitted: Part[] = parts.map((part) => ({ ...part, form: mapForm(part.form, placed.inCell()) }));
    // Where cells are not boxes, an image also holds what stands on the cell, and its empty corners.
    const whole = (): Form =>
      grid.outline ?? mapForm(Polygon.rectangle(0, 0, size.x, size.y), placed.inCell());
    if (isFull) fitted.push({ ...reader.descriptionOf(placed), form: whole() });
    return fitted.map((part) => reader.prefabOf(part, layer, element));
  });
}

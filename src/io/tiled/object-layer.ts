import { Bounds, type Box } from '../../math/bounds.js';
import { Vec2 } from '../../math/vec2.js';
import { Polygon } from '../../shape/polygon.js';
import { mapPoint } from '../matrix.js';
import { atPlace } from '../reading.js';
import {
  boundsOfForm,
  type Form,
  formOf,
  mapForm,
  pointsOf,
  poseOf,
  verticesDeclaredBy,
  verticesIn,
} from './forms.js';
import type { Layer } from './layers.js';
import type { FullObject } from './library.js';
import { type Description, type MapReader, overridden, type Part } from './map-reader.js';
import { isEmptyCell, PlacedTile } from './placed-tile.js';

/** A tile object's tile, and its collision shapes. */
interface Tile {
  readonly placed: PlacedTile;
  readonly parts: readonly Part[];
}

/** Fetches what the objects of a layer draw on, and counts their shapes. The returned function makes the shapes, so that all limits are checked first. */
export async function planObjectLayer(layer: Layer, reader: MapReader): Promise<() => void> {
  const { library, grid, budget, uses } = reader.settings;
  const planned: [FullObject, Tile | null][] = [];
  for (const given of layer.element.children('objects')) {
    const full = await library.complete(given, uses);
    const { object } = full;
    const gid = object.count('gid', 0);
    const placed = isEmptyCell(gid) ? null : new PlacedTile(gid, full.uses, grid, object);
    const parts = placed ? await reader.partsOf(placed) : [];
    budget.spend(Math.max(1, parts.length), 'shapes', object);
    budget.spend(
      parts.reduce((sum, { form }) => sum + verticesIn(form), verticesDeclaredBy(object)),
      'vertices',
      object,
    );
    planned.push([full, placed && { placed, parts }]);
  }
  return () => {
    for (const [full, tile] of planned) atPlace(full.object, () => readObject(full, tile, layer, reader));
  };
}

function readObject(
  { object, properties }: FullObject,
  tile: Tile | null,
  layer: Layer,
  reader: MapReader,
): void {
  const { projection } = reader.settings.grid;
  const said: Description = {
    id: object.has('id') ? object.count('id') : undefined,
    name: object.text('name'),
    type: object.type,
    visible: object.flag('visible', true),
    defaults: reader.settings.properties.defaultsOf(object.type),
    tileDefaults: object.type ? {} : undefined,
    properties,
  };
  const pose = poseOf(object, projection, tile !== null || object.has('text'));
  const add = (description: Description, parts: Part[], extent: Box): void => {
    const prefabs = parts.map((part) => reader.prefabOf(part, layer, object));
    const { x, y } = layer.offset;
    reader.put(prefabs, layer.offset);
    reader.objects.push({
      position: layer.offset.add([pose.e, pose.f]),
      bounds: new Bounds(extent.minX + x, extent.minY + y, extent.maxX + x, extent.maxY + y),
      ...((object.has('polygon') || object.has('polyline')) && {
        points: pointsOf(object).map((point) => mapPoint(point, pose).add(layer.offset)),
      }),
      ...reader.labelsOf(description, layer, object),
    });
  };
  if (!tile) {
    const form = formOf(object, projection, reader.warn);
    add(said, form ? [{ ...said, form }] : [], boundsOfForm(form ?? mapForm(pointsOf(object), pose)));
    return;
  }

  const { placed, parts } = tile;
  reader.warnIfMissing(placed, object);
  const size = parts.length > 0 || !object.number('width', 0) ? reader.sizeOf(placed) : placed.size;
  const box = new Vec2(object.number('width', 0) || size.x, object.number('height', 0) || size.y);
  const fit = placed.inBox(placed.cornerOfObject(box), box);
  const drawn = (form: Form): Form => mapForm(mapForm(form, fit), pose);
  const whole = {
    ...overridden(reader.descriptionOf(placed), said),
    form: drawn(Polygon.rectangle(0, 0, size.x, size.y)),
  };
  const shapes = parts.map((part) => ({ ...overridden(part, said), form: drawn(part.form) }));
  add(whole, reader.isFull(parts, layer) ? [...shapes, whole] : shapes, boundsOfForm(whole.form));
}

import type { Element, Fields } from '../element.js';
import { requireNesting } from '../limits.js';
import type { Files } from './files.js';
import type { PropertyReader, TiledProperties } from './properties.js';
import { Tileset, type TilesetUse } from './tileset.js';

/** An object with all that it takes from its template. */
export interface FullObject {
  readonly object: Element;
  readonly properties: TiledProperties;
  /** The tilesets by which its `gid` counts: those of the file that gave it. */
  readonly uses: readonly TilesetUse[];
}

const FORMS = ['polygon', 'polyline', 'ellipse', 'capsule', 'point', 'text'];

/** The tilesets and templates that a map draws on. */
export class Library {
  private readonly files: Files;
  private readonly properties: PropertyReader;
  private readonly tilesets = new Map<Fields, Tileset>();

  constructor(files: Files, properties: PropertyReader) {
    this.files = files;
    this.properties = properties;
  }

  /** The tilesets that some entries name or embed, by rising first id. */
  async usesOf(entries: Element[]): Promise<TilesetUse[]> {
    const uses = entries.map(async (entry) => {
      const firstGid = entry.count('firstgid');
      const element = entry.has('source') ? await this.files.openNamed(entry, 'source', 'tileset') : entry;
      let tileset = this.tilesets.get(element.fields);
      if (!tileset) this.tilesets.set(element.fields, (tileset = new Tileset(element)));
      return { firstGid, tileset };
    });
    return (await Promise.all(uses)).sort((a, b) => a.firstGid - b.firstGid);
  }

  /** `trail` is the templates that have led here. */
  async complete(object: Element, uses: readonly TilesetUse[], trail: string[] = []): Promise<FullObject> {
    if (!object.text('template')) return { object, properties: this.properties.ownOf(object), uses };
    const template = await this.files.openNamed(object, 'template', 'template');
    const path = template.file;
    if (trail.includes(path)) throw object.fault(`Templates form a cycle: ${[...trail, path].join(' → ')}.`);
    requireNesting(trail.length, 'templates of templates', object.file);

    const [model, tileset] = [template.child('object'), template.child('tileset')];
    if (!model) throw template.fault('The template holds no object.');
    const base = await this.complete(model, await this.usesOf(tileset ? [tileset] : []), [...trail, path]);
    const inherited: Fields = { ...base.object.fields, id: undefined, x: 0, y: 0 };
    if (FORMS.some((form) => object.has(form))) for (const form of FORMS) inherited[form] = undefined;
    // Tiled takes an empty name, class or size for none.
    const [width, height] = ['width', 'height'].map(
      (side) => object.number(side, 0) || base.object.number(side, 0),
    );
    const name = object.text('name') || base.object.text('name');
    return {
      object: object.withFields({
        ...inherited,
        ...object.fields,
        name,
        type: object.type || base.object.type,
        width,
        height,
      }),
      properties: { ...base.properties, ...this.properties.ownOf(object) },
      uses: object.has('gid') ? uses : base.uses,
    };
  }
}

// A map or a project names other files, and may come from a stranger.
import { loadLDtk } from 'polygon-algebra/ldtk';
import { loadTiled } from 'polygon-algebra/tiled';
import { describe, expect, it } from 'vitest';

const mapWith = (fields) => ({ type: 'map', tilewidth: 8, tileheight: 8, layers: [], ...fields });
const SECRET = 'hunter2';

describe.each([
  ['a tileset', loadTiled, 'tsj', (source) => mapWith({ tilesets: [{ firstgid: 1, source }] })],
  [
    'a template',
    loadTiled,
    'tj',
    (template) => mapWith({ layers: [{ type: 'objectgroup', objects: [{ template }] }] }),
  ],
  [
    'a level',
    loadLDtk,
    'ldtkl',
    (externalRelPath) => ({ jsonVersion: '1.5.3', defs: {}, levels: [{ identifier: 'A', externalRelPath }] }),
  ],
])('%s', (_, load, extension, naming) => {
  async function attempt(name, options, text = SECRET) {
    const asked = [];
    const read = (path) => (asked.push(path) === 1 ? naming(name) : text);
    const error = await load('maps/main', read, options).catch((caught) => caught);
    return { asked: asked.slice(1), message: `${error.message} ${error.cause ?? ''}` };
  }

  it.each([
    '../notes.txt',
    '/srv/a.*',
    'C:\\a.*',
    '\\\\host\\a.*',
    'https://example.com/a.*',
    '//example.com/a.*',
    'notes.txt?.*',
  ])('at %s is not read', async (name) => {
    const { asked, message } = await attempt(name.replace('*', extension));
    expect([asked, message]).toEqual([[], expect.stringMatching(/names the file .*follow/)]);
  });

  it('is read from a relative path, and follow replaces that rule', async () => {
    const follow = (path) => path.startsWith('/srv/');
    expect((await attempt(`../a.${extension}`)).asked).toEqual([`a.${extension}`]);
    expect((await attempt(`../a.${extension}`, { follow })).asked).toEqual([]);
    expect((await attempt('/srv/a.txt', { follow })).asked).toEqual(['/srv/a.txt']);
  });

  it('is not read if follow gives a promise', async () => {
    const { asked, message } = await attempt(`a.${extension}`, { follow: async () => false });
    expect([asked, message]).toEqual([[], expect.stringMatching(/follow must be true or false/)]);
  });

  it.each([SECRET, `{"key": ${SECRET}}`, `<${SECRET}/>`, `<a>&${SECRET};</a>`, `{"type": "${SECRET}"}`])(
    'that holds %s is refused by name, and not quoted',
    async (text) => {
      const { message } = await attempt(`a.${extension}`, undefined, text);
      expect(message).toContain(`maps/a.${extension}`);
      expect(message).not.toContain(SECRET);
    },
  );
});

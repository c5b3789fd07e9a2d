import { describe, optionsOf } from '../../math/input.js';
import type { Element, Source } from '../element.js';
import { Budget, countOf } from '../limits.js';
import { FileSource, type FollowOptions, type ReadFile } from '../read-file.js';
import { parseJSON } from '../reading.js';
import type { LDtkLevel, LDtkProject } from './contents.js';
import { LevelReader } from './level.js';

const LAYOUTS = ['Free', 'GridVania', 'LinearHorizontal', 'LinearVertical'];

/** A drawn tile is an object with three arrays. */
const ELEMENTS_PER_TILE = 4;

/**
 * Reads the IntGrid cells, the tagged tiles and the entities of an LDtk project, from version 0.9 on.
 *
 * @param read - Gives a file. It is also called for the separate level files that the option `follow` allows, with
 * paths resolved from the project's.
 * @throws A `GeometryError` with the code `bad-format` or `too-large`, which names the file and the place.
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 *
 * const { levels } = await loadLDtk('docs/examples/caves.ldtk', (path) => readFile(path, 'utf8'));
 * levels[0].items[0].type; // => rock
 * ```
 */
export async function loadLDtk(path: string, read: ReadFile, options?: FollowOptions): Promise<LDtkProject> {
  const files = new FileSource(path, read, optionsOf(options, ['follow']).follow, ['.ldtkl']);
  const budget = new Budget();
  const parse = (text: string, { path: place, mayQuote }: Source): unknown => {
    const tiles = countOf('"src"', text);
    budget.spend(tiles, 'drawn tiles', { place });
    budget.spendOnText(text, false, place, ELEMENTS_PER_TILE * tiles);
    return parseJSON(text, place, mayQuote);
  };
  const project = await files.rootOf(path, 'project', undefined, parse);
  requireProject(project);

  // All cells are counted before any shape is made.
  const reader = new LevelReader(project, budget);
  const plans: (() => LDtkLevel)[] = [];
  const worlds = project.children('worlds');
  for (const world of worlds.length > 0 ? worlds : [project]) {
    const isLinear = world.choice('worldLayout', LAYOUTS).startsWith('Linear');
    for (const entry of world.children('levels')) {
      const named = entry.has('layerInstances') ? '' : entry.text('externalRelPath');
      const level = named ? await files.rootOf(files.pathOf(named, entry), 'level', entry, parse) : entry;
      if (!level.has('layerInstances'))
        throw level.fault('It has no layerInstances, so it is not an LDtk level.');
      plans.push(reader.plan(level, world.text('identifier'), isLinear));
    }
  }
  return { levels: plans.map((makeLevel) => makeLevel()), warnings: [...reader.warnings] };
}

function requireProject(root: Element): void {
  if (root.has('layerInstances'))
    throw root.fault('It is one level of an LDtk project. Give the .ldtk file.');
  const version = root.text('jsonVersion');
  if (!version || !root.has('defs') || !(root.has('levels') || root.has('worlds')))
    throw root.fault('It is not an LDtk project.');
  if (/^0\.[0-8](\.|$)/.test(version))
    throw root.fault(`It is from LDtk ${describe(version)}. Save it again in version 0.9 or later.`);
}

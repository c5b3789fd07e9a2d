import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

/** What a source file loads at run time. Types may refer to each other freely. */
const importsOf = (file) =>
  [...readFileSync(file, 'utf8').matchAll(/^(?:im|ex)port \{[^}]*\} from '(\..*)\.js';/gm)].map(([, path]) =>
    join(dirname(file), `${path}.ts`),
  );

it('no source file loads itself by way of others', () => {
  const [done, cycles] = [new Set(), []];
  const load = (file, loading) => {
    if (loading.includes(file)) cycles.push([...loading.slice(loading.indexOf(file)), file].join(' → '));
    else if (!done.has(file)) for (const other of importsOf(file)) load(other, [...loading, file]);
    done.add(file);
  };
  const files = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.ts'));
  for (const name of files) load(join('src', name), []);
  expect(importsOf('src/index.ts')).toContain(join('src/shape/polygon.ts'));
  // The API itself has these: a `Rounded` and a `Compound` hold other shapes, so their `fromJSON` makes any shape.
  const isOwn = (cycle) =>
    ['rounded', 'compound'].some((name) =>
      cycle.includes(`${join(`src/shape/${name}.ts`)} → ${join('src/shape/from-json.ts')}`),
    );
  expect(cycles.filter((cycle) => !isOwn(cycle))).toEqual([]);
});

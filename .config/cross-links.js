// Links the names in the guides to their API pages and back, and gives each API example its import lines.
import { CommentTag, ReflectionKind } from 'typedoc';

/** The class or module whose members a guide means by a plain word, such as `offset` or `sweep`. Elsewhere it may be an option. */
const SUBJECTS = {
  Shapes: 'Polygon',
  Queries: 'Polygon',
  Scenes: 'Scene',
  Platformers: 'Platformer',
  'The algebra': 'polygon-algebra/boolean',
};

/** These name many calls, but do not explain them. */
const NOT_GUIDES = ['Performance', 'Architecture', 'Changelog'];

export function crossLink(project) {
  const exported = new Map(
    project.children
      .flatMap(({ children }) => children.filter((child) => !child.kindOf(ReflectionKind.Reference)))
      .map((child) => [child.name, child]),
  );
  const guidesOf = new Map();
  for (const guide of project.documents.filter(({ name }) => !NOT_GUIDES.includes(name))) {
    const subject =
      exported.get(SUBJECTS[guide.name]) ??
      project.children.find(({ name }) => name === SUBJECTS[guide.name]);
    for (const [target, heading] of linkNames(guide, (name) => targetOf(name, subject, exported)))
      guidesOf.set(target, [...(guidesOf.get(target) ?? []), linkTo(guide, heading)]);
  }
  for (const reflection of Object.values(project.reflections)) {
    const { comment } = reflection.signatures?.[0]?.comment ? reflection.signatures[0] : reflection;
    // A query of a circle is explained where that of a polygon is.
    const isQuery = !!reflection.inheritedFrom && reflection.kindOf(ReflectionKind.Method);
    const links = guidesOf.get(isQuery ? memberOf(exported.get('Polygon'), reflection.name) : reflection);
    if (links) comment?.blockTags.push(new CommentTag('@guides', [{ kind: 'text', text: links.join(', ') }]));
    for (const { content } of reflection.comment?.getTags('@example') ?? []) addImports(content, exported);
  }
}

function memberOf(owner, name) {
  return owner?.children?.find(
    (child) => child.name === name && child.kindOf([ReflectionKind.Method, ReflectionKind.Function]),
  );
}

function targetOf(name, subject, exported) {
  const [first, member] = name.split('.');
  if (member) return exported.get(first)?.children?.find((child) => child.name === member);
  const isPlainWord = name === name.toLowerCase();
  return (
    memberOf(subject, name) ??
    (isPlainWord ? undefined : (exported.get(name) ?? memberOf(exported.get('Polygon'), name)))
  );
}

/** Makes a link of each name in code font. For each target, it gives the heading under which the guide first names it. */
function linkNames(guide, find) {
  const headings = new Map();
  let before = '';
  guide.content = guide.content.map((part) => {
    const name = part.kind === 'code' ? /^`([\w.]+)(\(.*\))?`$/.exec(part.text)?.[1] : undefined;
    const isInLinkOrHeading = /\[[^\]\n]*$|(^|\n)#.*$/.test(before);
    const target = name && !isInLinkOrHeading ? find(name) : undefined;
    if (part.kind === 'text') before += part.text;
    if (!target) return part;
    if (!headings.has(target)) headings.set(target, [...before.matchAll(/^##+ (.*)$/gm)].at(-1)?.[1]);
    return { kind: 'inline-tag', tag: '@linkcode', text: part.text.slice(1, -1), target };
  });
  return headings;
}

/** Every API page lies one folder deep. */
function linkTo({ name }, heading) {
  const anchor = heading
    ?.toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');
  return `[${name}${heading ? `: ${heading}` : ''}](../documents/${name.replaceAll(' ', '_')}.html${anchor ? `#${anchor}` : ''})`;
}

function addImports(parts, exported) {
  for (const part of parts.filter(({ text }) => text.startsWith('```ts\n') && !text.includes('import {'))) {
    const code = part.text.replace(/\/\/.*|'.*?'/g, '');
    const used = [...exported.values()].filter(({ name }) =>
      new RegExp(`(?<![.\\w])${name}\\b(?!:)`).test(code),
    );
    const lines = [...new Set(used.map(({ parent }) => parent))].map((module) => {
      const names = used
        .filter(({ parent }) => parent === module)
        .map((own) => (own.kindOf(ReflectionKind.SomeType) ? `type ${own.name}` : own.name));
      return `import { ${names.join(', ')} } from '${module.name}';\n`;
    });
    part.text = part.text.replace('\n', `\n${lines.join('')}\n`);
  }
}

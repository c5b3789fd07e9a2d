// Gives the core's internal properties short names, which a user's minifier may not do. A name changes
// everywhere or nowhere, and only if nothing outside src/ can know it.
import ts from 'typescript';
import { declarationsOf, isPropertyName, meaningsOf } from './syntax.js';

/** What `Polygon` is made of. */
const CORE = /(^|\/)src\/(math|loop|query|shape)\/[^/]+$/;

/** The letters that minifiers use most, and that gzip therefore finds cheap. */
const LETTERS = [...'tenrioasclu'];

const isOwn = (node) => !node.getSourceFile().isDeclarationFile;

const isConstructor = ts.isConstructorDeclaration;

const isHiddenMember = (node) =>
  ts.isClassElement(node) &&
  (ts.isInternalDeclaration(node) ||
    ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
    (node.name && ts.isPrivateIdentifier(node.name)) ||
    // The signature that implements some overloads is not one of them.
    (isConstructor(node) && node.body && node.parent.members.filter(isConstructor).length > 1));

/** The property names that the entry points' types show, and those that their classes hide. */
function namesOfApi(checker, entries) {
  const [shown, hidden, seen] = [new Set(), new Set(), new Set()];
  const visit = (node) => {
    if (seen.has(node) || !isOwn(node) || ts.isBlock(node)) return;
    seen.add(node);
    if (isHiddenMember(node)) hidden.add(node.name?.text);
    else if (isPropertyName(node)) shown.add(node.text);
    else if (ts.isIdentifier(node)) declarationsOf(checker, node).forEach(visit);
    else ts.forEachChild(node, visit);
  };
  entries.forEach(visit);
  return { shown, hidden };
}

/** How often the core uses each property name, and the names that something else may rely on. */
function namesOfSource(program) {
  const [usesInCore, fixed] = [new Map(), new Set()];
  for (const file of program.getSourceFiles().filter(isOwn)) {
    const visit = (node) => {
      // Any string might serve as a key.
      if (ts.isStringLiteralLike(node) && !ts.isLiteralTypeNode(node.parent)) fixed.add(node.text);
      if (isPropertyName(node)) {
        const meanings = meaningsOf(program.getTypeChecker(), node);
        if (meanings.length === 0 || !meanings.every(isOwn)) fixed.add(node.text);
        usesInCore.set(node.text, (usesInCore.get(node.text) ?? 0) + (CORE.test(file.fileName) ? 1 : 0));
      }
      ts.forEachChild(node, visit);
    };
    visit(file);
  }
  return { usesInCore, fixed };
}

function* words() {
  yield* LETTERS;
  for (const word of words()) for (const letter of LETTERS) yield word + letter;
}

/** From each name that may change to its short one. The most used get the shortest. */
export function shortNames(program, entries) {
  const { shown, hidden } = namesOfApi(program.getTypeChecker(), entries);
  const { usesInCore, fixed } = namesOfSource(program);
  const taken = new Set();
  const takeName = (prefix) => {
    for (const word of words()) {
      const name = prefix + word;
      if (usesInCore.has(name) || fixed.has(name) || taken.has(name)) continue;
      taken.add(name);
      return name;
    }
  };
  return new Map(
    [...usesInCore]
      .filter(([name, uses]) => uses > 0 && name.length > 1 && !shown.has(name) && !fixed.has(name))
      .sort((a, b) => b[1] - a[1])
      // On objects that users hold, a bare letter could clash with a property of their own.
      .map(([name]) => [name, takeName(hidden.has(name) ? '$' : '')]),
  );
}

export function renameProperties(names) {
  const shortOf = (node) => isPropertyName(node) && names.get(node.text);
  const { factory } = ts;
  return (context) =>
    function visit(node) {
      if (ts.isShorthandPropertyAssignment(node) && shortOf(node.name))
        return factory.createPropertyAssignment(shortOf(node.name), node.name);
      if (ts.isBindingElement(node) && shortOf(node.name)) {
        const fallback = ts.visitNode(node.initializer, visit);
        return factory.createBindingElement(undefined, shortOf(node.name), node.name, fallback);
      }
      return shortOf(node)
        ? factory.createIdentifier(shortOf(node))
        : ts.visitEachChild(node, visit, context);
    };
}

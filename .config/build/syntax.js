// Questions about TypeScript's syntax tree.
import ts from 'typescript';

/** Where what an identifier stands for is declared, past any imports. */
export function declarationsOf(checker, identifier) {
  const symbol = checker.getSymbolAtLocation(identifier);
  const isImported = symbol?.flags & ts.SymbolFlags.Alias;
  return (isImported ? checker.getAliasedSymbol(symbol) : symbol)?.declarations ?? [];
}

const PROPERTY_HOLDERS = [
  ts.isPropertyAccessExpression,
  ts.isClassElement,
  ts.isObjectLiteralElement,
  ts.isTypeElement,
];

/** Whether a node is an identifier that names a property, where that is declared, read or set. */
export function isPropertyName(node) {
  const { parent } = node;
  if (!ts.isIdentifier(node) || !parent) return false;
  if (!ts.isBindingElement(parent)) return node === parent.name && PROPERTY_HOLDERS.some((is) => is(parent));
  const isByName = ts.isObjectBindingPattern(parent.parent) && !parent.dotDotDotToken;
  return isByName && node === (parent.propertyName ?? parent.name);
}

/** The declarations of the property that a name means. That includes what it overrides or fills in. */
export function meaningsOf(checker, name) {
  const holder = name.parent.parent;
  if (ts.isBindingElement(name.parent))
    return checker.getTypeAtLocation(holder).getProperty(name.text)?.declarations ?? [];
  const expected = ts.isObjectLiteralExpression(holder)
    ? [checker.getContextualType(holder)?.getNonNullableType()]
    : (holder.heritageClauses ?? []).flatMap(({ types }) => types.map(checker.getTypeAtLocation));
  return [
    ...declarationsOf(checker, name),
    ...expected.flatMap((type) => type?.getProperty(name.text)?.declarations ?? []),
  ];
}

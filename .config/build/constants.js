// Writes each top-level numeric constant out where it is used. Bundlers mostly keep the variable,
// and V8 loads an imported one on every turn of a loop.
import ts from 'typescript';
import { declarationsOf } from './syntax.js';

const isTopLevelConstant = (node) =>
  ts.isVariableDeclaration(node) &&
  node.initializer &&
  node.parent.flags & ts.NodeFlags.Const &&
  ts.isSourceFile(node.parent.parent.parent);

/** The value of a product or quotient of numbers and constants, and NaN of anything else. */
function valueOf(checker, node) {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isPropertyAccessExpression(node)) return node.getText() === 'Number.EPSILON' ? Number.EPSILON : NaN;
  if (ts.isBinaryExpression(node)) {
    const [left, right] = [node.left, node.right].map((side) => valueOf(checker, side));
    return { '*': left * right, '/': left / right }[node.operatorToken.getText()] ?? NaN;
  }
  if (!ts.isIdentifier(node)) return NaN;
  const constant = declarationsOf(checker, node).find(isTopLevelConstant);
  return constant && constant.name !== node ? valueOf(checker, constant.initializer) : NaN;
}

export function inlineConstants(program) {
  const checker = program.getTypeChecker();
  return (context) =>
    function visit(node) {
      if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isTypeQueryNode(node))
        return node;
      // esbuild drops an unused constant only if it is a plain number.
      const isInitializer = node.parent && isTopLevelConstant(node.parent);
      const value = ts.isIdentifier(node) || isInitializer ? valueOf(checker, node) : NaN;
      return Number.isFinite(value)
        ? ts.factory.createNumericLiteral(value)
        : ts.visitEachChild(node, visit, context);
    };
}

module.exports = {
  transform: { '\\.[jt]sx?$': '@swc/jest' },
  transformIgnorePatterns: ['/node_modules/(?!.*(polygon-algebra|flatqueue|robust-predicates))'],
};

module.exports = {
  transform: {
    '\\.js$': ['babel-jest', { presets: [['@babel/preset-env', { targets: { node: 'current' } }]] }],
  },
  transformIgnorePatterns: ['/node_modules/(?!polygon-algebra|clipper2-ts|flatqueue|robust-predicates)'],
  moduleNameMapper: { '^clipper2-ts$': '<rootDir>/node_modules/clipper2-ts/dist/index.js' },
};

import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A layer of src/ may import only itself and the layers before it. */
const LAYERS = ['math', 'spatial', 'geometry', 'cspace', 'query', 'shape', 'scene', 'boolean', 'move', 'io'];

/** The layers that know how edges are packed into arrays. */
const PACKING_LAYERS = ['geometry', 'cspace'];

/** Engines disagree in the last bit of these. */
const UNPORTABLE = [
  'sin',
  'cos',
  'tan',
  'asin',
  'acos',
  'atan',
  'atan2',
  'hypot',
  'pow',
  'exp',
  'log',
  'random',
];

export default defineConfig(
  { ignores: ['dist', 'docs/site', '.cache', '**/node_modules'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['**/*.ts'], extends: [typescript.configs.recommended] },
  { files: ['**/*.cjs'], languageOptions: { sourceType: 'commonjs' } },
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
      'no-restricted-properties': [
        'error',
        ...UNPORTABLE.map((property) => ({ object: 'Math', property, message: 'See src/math/portable.ts.' })),
      ],
    },
  },
  LAYERS.map((layer, index) => ({
    files: [`src/${layer}/**/*.ts`],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: `^(\\.\\./)+(${['index\\.js', ...LAYERS.slice(index + 1).map((later) => `${later}/`)].join('|')})`,
              message: `Imports point toward the start of: ${LAYERS.join(', ')}.`,
            },
            ...(PACKING_LAYERS.includes(layer)
              ? []
              : [{ regex: '.', importNames: ['STRIDE'], message: 'Ask the piece or the obstacle instead.' }]),
          ],
        },
      ],
    },
  })),
  {
    files: ['src/move/**/*.ts'],
    ignores: ['src/move/world/world.ts', 'src/move/crowd/spread.ts'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        { patterns: [{ regex: '/scene/', allowTypeImports: true, message: 'Movers see a World.' }] },
      ],
    },
  },
);

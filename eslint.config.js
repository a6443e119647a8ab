import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';

const SOURCE = ['{core,main,renderer,scripts}/**/*.{ts,svelte}'];

const NODE = { regex: `^(node:|(${builtinModules.join('|')}|better-sqlite3|webgpu)$)`, message: 'Node is for main/.' };
const ELECTRON = { regex: '^electron(/|$)', message: 'Electron is for main/app/.' };
const UI_LIBRARIES = { regex: '^(svelte|three|uplot)(/|$)', message: 'Views are for renderer/.' };
const CORE_BANS = [NODE, ELECTRON, UI_LIBRARIES, folders('main', 'renderer', 'scripts', 'test')];
const TOP_OF_CORE = ['response', 'sweep', 'exports'];

/** What Node, a window and a worker all have, and so all that core/ may use besides the language and WebGPU. */
const UNIVERSAL = new Set([...Object.keys(globals['shared-node-browser']), ...Object.keys(globals.builtin)]);
const HOST_GLOBALS = Object.keys({ ...globals.browser, ...globals.node }).filter(
  (name) => !name.startsWith('GPU') && (!UNIVERSAL.has(name) || /^(navigator|fetch|\w+Storage)$/.test(name)),
);

/** Matches a relative import that climbs out into one of these folders. */
function folders(...names) {
  return {
    regex: `^(\\.\\./)+(core/|main/)?(${names.join('|')})/`,
    message: 'Imports point one way: see docs/development.md.',
  };
}

function forbidImports(folder, patterns) {
  return { files: [`${folder}/**`], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

export default defineConfig(
  globalIgnores(['out', 'dist', '.kit', 'lobatto-runs', 'test-results', 'playwright-report']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: SOURCE,
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { project: './tsconfig.json', extraFileExtensions: ['.svelte'] } },
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(FunctionDeclaration, MethodDefinition > .value) > AssignmentPattern[left.typeAnnotation=undefined]',
          message: 'A parameter with a default needs a type too.',
        },
      ],
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    extends: [svelte.configs.base],
    languageOptions: { parserOptions: { parser: ts.parser } },
    rules: {
      // Runes are declared with `let`, and svelte-check knows the names and the types that cross components.
      'prefer-const': 'off',
      'no-undef': 'off',
      '@typescript-eslint/no-unsafe-argument': 'off',
      '@typescript-eslint/no-unsafe-assignment': 'off',
      '@typescript-eslint/no-unsafe-call': 'off',
      '@typescript-eslint/no-unsafe-member-access': 'off',
      '@typescript-eslint/no-unsafe-return': 'off',
    },
  },

  { files: ['core/**'], rules: { 'no-restricted-globals': ['error', ...HOST_GLOBALS] } },
  forbidImports('core', CORE_BANS),
  forbidImports('core/model', [...CORE_BANS, folders('mesh', 'solver', 'krylov', 'signal', 'formats', ...TOP_OF_CORE)]),
  forbidImports('core/mesh', [...CORE_BANS, folders('solver', 'krylov', 'signal', 'formats', ...TOP_OF_CORE)]),
  forbidImports('core/solver', [...CORE_BANS, folders('krylov', 'formats', ...TOP_OF_CORE)]),
  forbidImports('core/krylov', [...CORE_BANS, folders('formats', ...TOP_OF_CORE)]),
  forbidImports('core/signal', [...CORE_BANS, folders('mesh', 'solver', 'krylov', 'formats', ...TOP_OF_CORE)]),
  forbidImports('core/formats', [...CORE_BANS, folders('solver', 'krylov', ...TOP_OF_CORE)]),
  forbidImports('core/response', [...CORE_BANS, folders('formats', 'sweep', 'exports')]),
  forbidImports('main/app', [UI_LIBRARIES, folders('cli', 'renderer', 'scripts')]),
  forbidImports('main/cli', [ELECTRON, UI_LIBRARIES, folders('app', 'renderer', 'scripts')]),
  forbidImports('main/{io,store}', [ELECTRON, UI_LIBRARIES, folders('app', 'cli', 'renderer', 'scripts')]),
  forbidImports('renderer', [NODE, ELECTRON, { ...folders('main', 'scripts'), allowTypeImports: true }]),
);

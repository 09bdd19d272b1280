import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const HOSTS = ['extension', 'cli'];
/** Each may import those before it. */
const CORE = ['base', 'plan', 'codebase', 'semantics', 'overlay', 'models'];
const JOBS = ['audit', 'validate', 'review', 'verify', 'replan', 'map', 'report', 'status', 'tune', 'agents'];
const LAYERS = [...CORE, ...JOBS];
/** What a folder must not know, although it stands before it. */
const APART = { codebase: ['plan'], semantics: ['plan'] };

function layer(folders, forbidden, { vscode = false } = {}) {
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: {
      'no-restricted-imports': [
        'error',
        {
          paths: vscode ? [] : [{ name: 'vscode', message: 'Only src/extension imports vscode.' }],
          patterns: [
            { regex: `^(\\.\\./)+(${forbidden.join('|')})/`, message: 'See the layers in docs/architecture.md.' },
          ],
        },
      ],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', 'examples', '.cache', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.strict,
  { files: ['**/*.mjs'], languageOptions: { globals: { process: 'readonly', console: 'readonly' } } },
  {
    files: ['test/**'],
    rules: { '@typescript-eslint/no-non-null-assertion': 'off', '@typescript-eslint/no-explicit-any': 'off' },
  },
  {
    files: ['src/**', 'webview/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/consistent-type-imports': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  LAYERS.map((folder, at) => layer([folder], [...HOSTS, ...LAYERS.slice(at + 1), ...(APART[folder] ?? [])])),
  layer(['cli'], ['extension']),
  layer(['extension'], ['cli'], { vscode: true }),
  {
    files: ['webview/**'],
    rules: {
      '@typescript-eslint/no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^(node:|vscode$)|/src/(cli|codebase|semantics|overlay|models|agents)/',
              allowTypeImports: true,
              message: 'The panel runs in a browser.',
            },
          ],
        },
      ],
    },
  },
);

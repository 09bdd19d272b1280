import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const HOSTS = ['extension', 'cli'];
const JOBS = ['audit', 'validate', 'review', 'verify', 'map', 'replan', 'tune', 'agents', 'report', 'status'];

/** Imports point one way: hosts -> jobs -> plan, codebase, models -> base. */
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
  layer(['base'], [...HOSTS, ...JOBS, 'plan', 'codebase', 'models']),
  layer(['plan', 'codebase'], [...HOSTS, ...JOBS, 'models']),
  layer(['models'], [...HOSTS, ...JOBS]),
  layer(JOBS, HOSTS),
  layer(['cli'], ['extension']),
  layer(['extension'], ['cli'], { vscode: true }),
);

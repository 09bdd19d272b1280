// The build runs this file and bundles only its exports' values, so that no audit loads the 3 MB that they come from.
import { builtinModules } from 'node:module';
import { getLibFiles, ts } from '@ts-morph/common';

const LANGUAGE_LIB = /^lib\.(?:es(?!6)|decorators)(?!.*\bfull\b)/;
/** Two thirds of the language's declarations, from which no type of a project comes out. */
const LEFT_OUT = /^(?:Intl|Temporal|Atomics|Reflect|DataView|(?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array)/;
const DECLARED_NAME = /(?:\binterface|\btype|\bdeclare (?:var|const|function|namespace|class)) ([\w$]+)/g;
const COMMON_NODE_MODULES =
  'assert buffer child_process crypto events fs fs/promises http module net os path perf_hooks readline stream stream/promises timers/promises url util worker_threads zlib';

function withoutLeftOut({ fileName, text }: { fileName: string; text: string }): string {
  const file = ts.createSourceFile(fileName, text, ts.ScriptTarget.Latest);
  const nameOf = (statement: ts.Statement): string =>
    [...statement.getText(file).matchAll(DECLARED_NAME)][0]?.[1] ?? '';
  return file.statements
    .filter((statement) => !LEFT_OUT.test(nameOf(statement)))
    .map((statement) => statement.getText(file))
    .join('\n');
}

const spaced = (names: readonly (string | undefined)[]): string => ` ${[...new Set(names)].join(' ')} `;

/** The newest language's declarations. The DOM's take longer to load than a whole audit, so its types stay unknown. */
export const LANGUAGE_DECLARATIONS: string = getLibFiles()
  .filter(({ fileName, text }) => LANGUAGE_LIB.test(fileName) && !text.includes('declare global'))
  .map(withoutLeftOut)
  .join('\n');

/** The globals of the language, browsers and workers, each between spaces. */
export const PLATFORM_NAMES: string = spaced(
  getLibFiles().flatMap(({ text }) => Array.from(text.matchAll(DECLARED_NAME), (match) => match[1])),
);

/** Node's modules and what the common ones export, each between spaces. */
export const NODE_EXPORTS: string = spaced([
  ...builtinModules,
  ...COMMON_NODE_MODULES.split(' ').flatMap((name) => Object.keys(process.getBuiltinModule(name) ?? {})),
]);

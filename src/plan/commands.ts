import { posix } from 'node:path';
import { generatedBy } from './generators';
import { operandReferences } from './operands';
import { isPlaceholder, namesFile, normalizePath } from './path-syntax';
import type { Claim, Intent, Reference } from './reference';
import { type Argument, type Command, readOptions, readShell } from './shell';
import { readLocated } from './tokens';

const USED: Claim = { intent: 'use', force: 'sentence' };
const PACKAGE_MANAGERS = /^(?:npm|pnpm|yarn|bun)$/;
const USUAL_SCRIPTS = /:|^(?:lint|build|dev|start|format|typecheck|test)$/;
const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:install|i|add)|pip3? install|(?:uv|poetry|cargo|bundle) add|go get|composer require)$/;
/** Every option but those that are known to take a value. */
const SWITCHES = /^(?!-[CfFwjd]$|--(?:filter|workspace|prefix|cwd|dir|directory|working-dir|features|group)$)/;
/** For pnpm, `-w` means the workspace's root. */
const PNPM_SWITCHES = new RegExp(`^-w$|${SWITCHES.source}`);
const FOLDER_OPTIONS = /^(?:-C|--(?:prefix|cwd|dir|directory|working-dir))$/;
const TOOL_COMMAND =
  /^[ \t]*(?:\$ )?(?:cd \S+ *(?:&|;|$)|(?:go|cargo) (?:test|build|vet|check|clippy)\b|(?:uv|poetry) run |python3? -m |npx |pytest (?:-|\S*\/)|mvn (?:-|clean|test|verify)|php artisan |\.\/(?:mvnw|gradlew) |(?:npm|pnpm|yarn|bun) (?:test --|-))/;
/** What a command does to its paths: to all but the last, and to the last. */
const FILE_COMMANDS = new Map(
  Object.entries<readonly [Intent, Intent]>({
    'git rm': ['delete', 'delete'],
    'git mv': ['rename', 'touch'],
    'git add': ['modify', 'modify'],
    rm: ['delete', 'delete'],
    mv: ['rename', 'touch'],
    cp: ['use', 'touch'],
    mkdir: ['touch', 'touch'],
    touch: ['touch', 'touch'],
  }),
);

/** Whether text that no fence or backtick marks as a command opens as only a command does. */
export function opensAsCommand(text: string): boolean {
  return TOOL_COMMAND.test(text);
}

/** The scripts, packages, paths and operands that shell commands name. The commands are only read, never run. */
export function commandReferences(script: string, at: number): Reference[] {
  return readShell(script, at).flatMap((command) => {
    const { operands } = readOptions(command.words, SWITCHES);
    const installed = installedBy(command, operands);
    return (
      installed ?? [
        ...scriptsOf(command),
        ...generatedBy(operands),
        ...pathsOf(command, operands),
        ...operandReferences(command),
      ]
    );
  });
}

function installedBy({ words }: Command, operands: readonly Argument[]): Reference[] | undefined {
  const [program, action, ...names] = operands;
  if (!INSTALLS.test(`${program?.text} ${action?.text}`)) return undefined;
  if (words.some(({ text }) => /^(?:-g|--global|-r|-e|--no-save)$/.test(text))) return undefined;
  return names
    .filter(({ text }) => /^[@\w]/.test(text))
    .map(({ text, start, end }) => ({ kind: 'package', text, start, end, intent: 'create', force: 'sentence' }));
}

function scriptsOf({ words, folders: before, mayFail }: Command): Reference[] {
  const program = words[0]?.text ?? '';
  const runner = PACKAGE_MANAGERS.test(program) ? 'package' : program;
  if (runner !== 'package' && runner !== 'make' && runner !== 'just' && runner !== 'composer') return [];
  const passedOn = words.findIndex(({ text }) => text === '--');
  const own = words.slice(1, passedOn < 0 ? undefined : passedOn);
  const options = readOptions(own, program === 'pnpm' ? PNPM_SWITCHES : SWITCHES);
  if (mayFail || options.has(/^--if-present$/)) return [];
  const isYarnWorkspace = program === 'yarn' && options.operands[0]?.text === 'workspace';
  const operands = options.operands.slice(isYarnWorkspace ? 2 : 0);
  const names = scriptNames(program, operands).filter(({ text }) => /^\w[\w:.-]*$/.test(text) && !namesFile(text));
  // Only npm reads options after the script's name; the others hand them to the script.
  const isOwn = ({ start }: Argument): boolean => program === 'npm' || start < (names[0]?.start ?? Infinity);
  const [workspace, another] = isYarnWorkspace
    ? options.operands.slice(1, 2)
    : options.valuesOf(/^(?:-[wF]|--(?:workspace|filter))$/).filter(isOwn);
  const isWide = another || options.has(/^-(?:r|f|ws|-recursive|-workspaces)$/) || (options.has(/^-w$/) && !workspace);
  const moves = options.valuesOf(FOLDER_OPTIONS);
  const folders = isWide ? [] : [...before, ...moves.map(({ value }) => value)];
  const selected = runner === 'package' && !another ? workspace : undefined;
  const operand = (role: 'folder' | 'package', { value, ...written }: Argument): Reference[] =>
    value ? [{ kind: 'operand', role, tool: 'node', ...written, value, folders: before, within: [], ...USED }] : [];
  return [
    ...moves.flatMap((folder) => operand('folder', folder)),
    ...(selected ? operand('package', selected) : []),
    ...names.map(({ text, start, end }): Reference => {
      return { kind: 'script', runner, text, start, end, folders, workspace: selected?.text, ...USED };
    }),
  ];
}

function scriptNames(program: string, operands: readonly Argument[]): readonly Argument[] {
  const action = operands[0]?.text ?? '';
  if (program === 'make') return operands.slice(0, 3);
  if (program === 'just') return operands.slice(0, 1);
  if (/^run(?:-script)?$/.test(action)) return operands.slice(1, 2);
  if (program === 'bun' && /^(?:build|test)$/.test(action)) return [];
  // Without `run`, a name may be a program that a dependency installs, unless it reads like a script's.
  return (program === 'npm' ? /^(?:test|start)$/ : USUAL_SCRIPTS).test(action) ? operands.slice(0, 1) : [];
}

function pathsOf({ outputs, folders }: Command, words: readonly Argument[]): Reference[] {
  const [program = '', action = ''] = words.map(({ text }) => text);
  const effect = FILE_COMMANDS.get(program === 'git' ? `git ${action}` : program);
  const runsTests = words
    .slice(0, 3)
    .some(({ text }) => /^(?:pytest|vitest|jest|mocha|rspec|phpunit|test)$/.test(text));
  const operands = words.slice(program === 'git' ? 2 : Number(Boolean(effect)));
  return [...operands, ...outputs].flatMap(({ text, start }, index): Reference[] => {
    const path = readLocated(text, start)?.path;
    const isOutput = index >= operands.length;
    if (!path || ((!effect || isOutput) && !namesFile(path.path))) return [];
    const intent = isOutput ? 'touch' : (effect?.[Number(index === operands.length - 1)] ?? 'use');
    const force =
      (program === 'git' && /^(?:rm|mv)$/.test(action)) || (runsTests && intent === 'use') ? 'sentence' : 'named';
    return [
      {
        kind: 'path',
        ...path,
        path: fromFolder(folders.at(-1), path.path),
        text: text.slice(0, path.end - start),
        intent,
        force,
        ...(isPlaceholder(path.path) && { mention: 'placeholder' }),
      },
    ];
  });
}

/** After `cd web`, `../core/a.ts` is `core/a.ts`. Other paths match by their ends. */
function fromFolder(folder: string | undefined, path: string): string {
  return folder && /^\w/.test(folder) && path.startsWith('../') ? posix.join(normalizePath(folder), path) : path;
}

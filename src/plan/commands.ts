import { isPlaceholder, namesFile } from './path-syntax';
import type { Claim, Intent, Reference } from './reference';
import { readLocated } from './tokens';

interface Argument {
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const PACKAGE_MANAGERS = /^(?:npm|pnpm|yarn|bun)$/;
const USUAL_SCRIPTS = /:|^(?:lint|build|dev|start|format|typecheck)$/;
const INSTALLS =
  /^(?:(?:npm|pnpm|yarn|bun) (?:install|i|add)|pip3? install|(?:uv|poetry|cargo|bundle) add|go get|composer require)$/;
const TAKES_VALUE = /^(?:-[CfFwj]|--(?:filter|workspace|prefix|cwd|dir|directory|features))$/;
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

/** The scripts, packages and paths that shell commands name. The commands are only read, never run. */
export function commandReferences(script: string, at: number): Reference[] {
  const commands: Argument[][] = [[]];
  for (const match of script.matchAll(
    /<<-?\s*['"]?(\w+)[^]*?(?:\n\s*\1\b|$)|\\\n|(?<=^|\s)#.*|"[^"]*"|'[^'\n]*'|[\n;|&()]|[^\s;|&()"']+/g,
  )) {
    const [text] = match;
    if (/^[\n;|&()]$/.test(text)) commands.push([]);
    else if (!/^[\\#]|^<</.test(text))
      commands.at(-1)?.push({ text, start: at + match.index, end: at + match.index + text.length });
  }
  return commands.flatMap((command) =>
    readCommand(
      command.slice(
        Math.max(
          0,
          command.findIndex(({ text }) => !/^(?:\$|sudo|time|\w+=.*)$/.test(text)),
        ),
      ),
    ),
  );
}

function readCommand(command: readonly Argument[]): Reference[] {
  const words = command.filter(
    ({ text }, index) => !text.startsWith('-') && !TAKES_VALUE.test(command[index - 1]?.text ?? ''),
  );
  const [program = '', action = ''] = words.map(({ text }) => text);
  const used: Claim = { intent: 'use', force: 'sentence' };
  const isName = ({ text }: Argument): boolean => /^\w[\w:.-]*$/.test(text) && !namesFile(text);
  if (program === 'make')
    return words
      .slice(1, 4)
      .filter(isName)
      .map((name) => ({ kind: 'script', runner: 'make', ...name, ...used }));
  if (INSTALLS.test(`${program} ${action}`) && !command.some(({ text }) => /^(?:-g|--global|-r|-e)$/.test(text))) {
    return words
      .slice(2)
      .filter(({ text }) => /^[@\w]/.test(text))
      .map((name) => ({ kind: 'package', ...name, intent: 'create', force: 'sentence' }));
  }
  // Without `run`, a name may be a program that a dependency installs, unless it reads like a script's.
  const script =
    action === 'run' || action === 'run-script'
      ? words[2]
      : (program === 'npm' ? /^(?:test|start)$/ : USUAL_SCRIPTS).test(action)
        ? words[1]
        : undefined;
  const isOptional = command.some(({ text }) => text === '--if-present') || (program === 'bun' && action === 'build');
  const scripts: Reference[] =
    PACKAGE_MANAGERS.test(program) && script && isName(script) && !isOptional
      ? [{ kind: 'script', runner: 'package', ...script, ...used }]
      : [];
  const effect = FILE_COMMANDS.get(program === 'git' ? `git ${action}` : program);
  const runsTests = words
    .slice(0, 3)
    .some(({ text }) => /^(?:pytest|vitest|jest|mocha|rspec|phpunit|test)$/.test(text));
  const operands = words.slice(program === 'git' ? 2 : Number(Boolean(effect)));
  return [
    ...scripts,
    ...operands.flatMap(({ text, start }, index): Reference[] => {
      const path = readLocated(text, start)?.path;
      if (!path || (!effect && !namesFile(path.path))) return [];
      const intent = /^>/.test(operands[index - 1]?.text ?? '')
        ? 'touch'
        : (effect?.[Number(index === operands.length - 1)] ?? 'use');
      const force =
        (program === 'git' && /^(?:rm|mv)$/.test(action)) || (runsTests && intent === 'use') ? 'sentence' : 'named';
      return [
        {
          kind: 'path',
          ...path,
          text: text.slice(0, path.end - start),
          intent,
          force,
          ...(isPlaceholder(path.path) && { mention: 'placeholder' }),
        },
      ];
    }),
  ];
}

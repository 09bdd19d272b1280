import { codeSpans, isPlaceholder, looksLikeFile, proseOf } from './wording';

const PROGRAMS = new Set(
  'make pytest tox nox mypy tsc eslint jest vitest mocha rspec rake phpunit ctest just'.split(' '),
);
const OUTCOME = new RegExp(
  `\\b(?:${[
    'exit(?:s|ed)?',
    'pass(?:es|ed|ing)?',
    'green',
    'succeeds?',
    'success(?:ful(?:ly)?)?',
    'fails?',
    'prints?',
    'outputs?',
    'returns?',
    'reports?',
    'shows?',
    'lists?',
    'finds?',
    'yields?',
    'gives?',
    'responds?',
    'contains?',
    'match(?:es)?',
    'equals?',
    'expect(?:s|ed)?',
    'empty',
    'clean(?:ly)?',
    'ok',
    'no (?:errors?|output|warnings?|failures?)',
    'without (?:errors?|warnings?)',
  ].join('|')})\\b`,
  'i',
);

/** Whether a code span is something to run, rather than a file, a name or a gap in a template. */
export function isCommand(code: string): boolean {
  const [program = '', argument] = code.replace(/^[$!] /, '').split(' ', 2);
  if (isPlaceholder(code) && !argument) return false;
  if (argument === undefined) return PROGRAMS.has(program) || /^(?:\.\/|bin\/)|\.sh$/.test(program);
  return (
    /^(?:\(?[\w.$/\\-]+(?:=.*)?|\[\[?)$/.test(program) &&
    !/^(?:exit|TBD|TODO)$/.test(program) &&
    (!looksLikeFile(program) || program.includes('/'))
  );
}

/** The first command of a `Done-when:`, and whether the words say what it must give. */
export function readDoneWhen(text: string): { command?: string; hasOutcome: boolean } {
  const command = codeSpans(text).find(({ code }) => isCommand(code));
  if (!command) return { hasOutcome: false };
  const rest = text.slice(command.end);
  const arrow = /→|->|=>|⇒/.exec(rest);
  const hasOutcome = arrow
    ? !isPlaceholder(rest.slice(arrow.index + arrow[0].length).replaceAll('`', ''))
    : OUTCOME.test(proseOf(text));
  return { command: command.code, hasOutcome };
}

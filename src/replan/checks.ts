import { unique } from '../base/collections';
import { redact } from '../base/redact';
import { closes } from './boxes';
import { isCommand } from './commands';
import type { Layer } from './layers';
import type { Phase, Spec } from './spec';
import { codeSpans, flatten, pathsIn } from './wording';

/** A command that the unit's documents already use to check work, and that is meant to succeed. */
export interface Check {
  readonly command: string;
  /** The phase whose `Done-when:` holds it. */
  readonly phase?: Phase;
}

/** These look for one thing that an earlier phase did, and prove nothing about new work. */
const ONE_OFF = /^(?:[!$] )?(?:git|gh|e?grep|rg|ls|cat|test|wc|find|diff|curl|wget|echo|sed|awk|jq|head|tail|rm|\[+) /;
const RUNNER = new RegExp(
  `^(?:${[
    '(?:(?:npm|pnpm|yarn|bun|deno)(?: run| task)?|go|cargo|dotnet|mix|swift|mvn|make|\\./gradlew) (?:test|check|verify)',
    '(?:npx |python3? -m |uv run |bundle exec )?(?:pytest|jest|vitest|mocha|rspec|phpunit|tox)',
    'node --test',
  ].join('|')})\\b`,
);
const EXPECTS_FAILURE = /\b(?:exits?(?: code| with)? [1-9]|non-?zero|(?<!0 )fails?\b|red\b)/i;

export function checksIn(spec: Spec, acceptance?: Spec): Check[] {
  const ofPhases = spec.phases.flatMap((phase) => {
    const text = phase.doneWhen?.text ?? '';
    const commands = codeSpans(text).filter(({ code }) => isCommand(code));
    return commands
      .filter(
        ({ code, end }, index) =>
          !ONE_OFF.test(code) && !EXPECTS_FAILURE.test(text.slice(end, commands[index + 1]?.end)),
      )
      .map(({ code }) => ({ command: code, phase }));
  });
  const elsewhere = [...spec.blocks, ...(acceptance?.blocks ?? [])]
    .flatMap(({ shape, text }) => (shape === 'code' ? text.split('\n') : codeSpans(text).map(({ code }) => code)))
    .map((code) => flatten(code).replace(/^\$ /, ''))
    .filter((code) => RUNNER.test(code));
  return [...ofPhases, ...unique(elsewhere).map((command) => ({ command }))].filter(
    ({ command }) => !/<[\w -]+>|…|\bTODO\b|\bTBD\b/.test(command) && redact(command) === command,
  );
}

/** The check nearest to the work: that of the latest phase on the same file, else on the same layer, else the unit's broadest. */
export function checkFor(checks: readonly Check[], layer: Layer, files: readonly string[] = []): string | undefined {
  const names = ({ tasks }: Phase): boolean =>
    tasks.some((task) => pathsIn(task.text).some((path) => files.includes(path)));
  const nearest =
    checks.findLast(({ phase }) => phase && !closes(phase) && names(phase))?.phase ??
    checks.findLast(({ phase }) => phase?.layer === layer)?.phase ??
    checks.findLast(({ phase }) => phase && closes(phase))?.phase;
  const candidates = nearest
    ? checks.filter(({ phase }) => phase === nearest)
    : checks.toSorted((a, b) => a.command.length - b.command.length);
  return (candidates.find(({ command }) => RUNNER.test(command)) ?? candidates[0])?.command;
}

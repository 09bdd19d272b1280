import { type Command as ParsedCommand, parse, type SyntaxNode, type Word } from 'unbash';
import type { Span } from '../base/text-edit';
import { blank } from '../base/words';

/** A word of a command. Its span leaves out the quotation marks around it. */
export interface Argument extends Span {
  readonly text: string;
  /** What the program is given; undefined where a variable or a placeholder decides that. */
  readonly value: string | undefined;
}

export interface Command {
  /** The program and its arguments, without `sudo`, variables and redirections. */
  readonly words: readonly Argument[];
  /** The files that its output is sent to. */
  readonly outputs: readonly Argument[];
  /** Where each `cd` before it leads, in order; undefined for a place that the text does not tell. */
  readonly folders: readonly (string | undefined)[];
  /** It stands in a condition or before `||`, so the plan allows for its failure. */
  readonly mayFail: boolean;
}

export interface Options {
  readonly operands: readonly Argument[];
  /** The values given to the options that match. */
  valuesOf(option: RegExp): Argument[];
  has(option: RegExp): boolean;
}

/** After more changes of folder than this, a script's place counts as unknown. */
const MOST_MOVES = 12;
const PREFIX = /^(?:\$|sudo|time|env|exec|\w+=.*)$/;
const CHANGES_FOLDER = /^(?:cd|pushd|popd)$/;

/** The simple commands of a script. They are only read, never run. */
export function readShell(script: string, at: number): Command[] {
  const commands: Command[] = [];
  let folders: Command['folders'] = [];

  function argumentOf({ text, value, pos, end }: Pick<Word, 'text' | 'value' | 'pos' | 'end'>): Argument {
    const quotes = Number(/^(["']).*\1$/s.test(text));
    const isOpen = /\$[\w{(]|`|…|\{\{/.test(text.replace(/'[^']*'/g, ''));
    const written = script.slice(pos + quotes, end - quotes);
    // A backslash before a letter is a Windows path's, not an escape.
    const given = /^(?:\.\\\.)?[\w.:-]+\\\w/.test(text) ? written : value;
    return { text: written, value: isOpen ? undefined : given, start: at + pos + quotes, end: at + end - quotes };
  }

  function add({ name, args, redirects }: ParsedCommand, mayFail: boolean): void {
    const all = [...(name ? [name] : []), ...args].map((word) =>
      argumentOf(word.type === 'Word' ? word : { ...word, value: word.text }),
    );
    const first = all.findIndex(({ text }) => !PREFIX.test(text));
    const words = first < 0 ? [] : all.slice(first);
    const outputs = redirects.flatMap((redirect) =>
      redirect.type === 'Redirect' && redirect.target && redirect.operator.endsWith('>')
        ? argumentOf(redirect.target)
        : [],
    );
    commands.push({ words, outputs, folders, mayFail });
    if (CHANGES_FOLDER.test(words[0]?.text ?? ''))
      folders = folders.length < MOST_MOVES ? [...folders, words[1]?.value] : [undefined];
  }

  function walk(node: SyntaxNode | undefined, mayFail: boolean): void {
    const before = folders;
    switch (node?.type) {
      case 'Command':
        return add(node, mayFail);
      case 'Statement':
      case 'Redirected':
        return walk(node.command, mayFail);
      case 'Script':
      case 'CompoundList':
        return node.commands.forEach((inner) => walk(inner, mayFail));
      case 'Pipeline':
        return node.commands.forEach((inner) => walk(inner, mayFail || node.prefixes.some(isNegation)));
      case 'AndOr':
        node.commands.forEach((inner, index) => walk(inner, mayFail || node.operators.includes('||', index)));
        // After `cd a && b`, authors mean the next line from the root as often as from `a`.
        if (folders !== before) folders = [];
        return;
      case 'Subshell':
        walk(node.body, mayFail);
        folders = before;
        return;
      case 'If':
        return [node.clause, node.then, node.else].forEach((inner) => walk(inner, true));
      case 'BraceGroup':
      case 'For':
      case 'While':
        return walk(node.body, mayFail);
      default:
    }
  }

  walk(parse(asShell(script)), false);
  return commands;
}

function isNegation({ type }: SyntaxNode): boolean {
  return type === 'Negation';
}

/**
 * The same text at the same offsets, without a transcript's output, with each `<placeholder>` as a variable, and with
 * PowerShell's continued lines as a POSIX shell's.
 */
function asShell(script: string): string {
  const typed = /^[ \t]*\$ /m.test(script) ? script.replace(/(?<!\\\n)^(?![ \t]*\$ ).+/gm, blank) : script;
  return typed
    .replace(/(?<!<)<[A-Za-z][\w ./|-]{0,60}(?<! )>/g, (placeholder) => '$'.padEnd(placeholder.length, '_'))
    .replace(/(?<= )`(?=\n)/g, '\\')
    .replaceAll('&amp;&amp;', (entities) => '&&'.padEnd(entities.length));
}

/** A part of an argument, by its offset in the argument's text. */
export function partOf(argument: Argument, text: string, offset = argument.text.indexOf(text)): Argument {
  const start = argument.start + Math.max(0, offset);
  return { text, value: argument.value === undefined ? undefined : text, start, end: start + text.length };
}

/** The parts of a list such as `a,b`. */
export function partsOf(argument: Argument, part: RegExp): Argument[] {
  return [...argument.text.matchAll(part)].map((match) => partOf(argument, match[0], match.index));
}

/** Sorts arguments into options and operands. An option that is not among `switches` takes the next word. */
export function readOptions(words: readonly Argument[], switches: RegExp): Options {
  const operands: Argument[] = [];
  const options: { name: string; value?: Argument }[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as Argument;
    const [, name, quote = '', value] = /^(-[^=]*)(?:=(["']?)(.*)\2)?$/s.exec(word.text) ?? [];
    const next = words[at + 1];
    if (name === undefined) operands.push(word);
    else if (value !== undefined) options.push({ name, value: partOf(word, value, name.length + 1 + quote.length) });
    else if (name === '--' || switches.test(name) || !next || next.text.startsWith('-')) options.push({ name });
    else options.push({ name, value: words[++at] });
  }
  return {
    operands,
    valuesOf: (option) => options.flatMap(({ name, value }) => (value && option.test(name) ? value : [])),
    has: (option) => options.some(({ name }) => option.test(name)),
  };
}

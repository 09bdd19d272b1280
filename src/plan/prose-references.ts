import { anchorsOf } from './anchors';
import { commandReferences, opensAsCommand } from './commands';
import { roleOf } from './grammar';
import { claimOf, type Standing } from './intent';
import { isQuotation } from './landmarks';
import { UNSURE_OF_PATH } from './lexicon/statements';
import { filesListed, isPlaceholder } from './path-syntax';
import type { Claim, Reference } from './reference';
import { has, isVerb, type Sentence, sentencesOf } from './sentences';
import { stepOpening } from './step-names';
import { fileOfSymbol } from './symbol-places';
import { symbolReferences } from './symbol-references';
import { scanTokens } from './tokens';

const NEAR = 4;
const REACH_OF_HEDGE = 200;
/** `node:fs` has the form, and is a module of the runtime. */
const LITERAL = /^(?!node:|bun:)[@.#]?[a-z][a-z_]+(?:(?:--?|:)[a-z][a-z_]+)+$/;
const BARE_SCRIPT = /\b(?:npm|pnpm|yarn|bun) run \w(?:[\w:-]*\w)?(?![\w:/-]|\.\w)|^make [a-z][\w-]*(?=$| &&)/g;

/** The references in a piece of prose, with offsets from its start. */
export function proseReferences(text: string, standing: Standing): Reference[] {
  const tokens = scanTokens(text);
  const outsideCode = text.replace(/`[^`]*`/g, (code) => 'x'.repeat(code.length));
  const references =
    opensAsCommand(text) && !text.includes('`')
      ? commandReferences(text.replace(/(?<=\w)\.$/, ''), 0).filter(({ kind }) => kind !== 'path')
      : [...outsideCode.matchAll(BARE_SCRIPT)].flatMap(({ 0: command, index }) => commandReferences(command, index));
  if (!tokens.length) return references;
  // Words in quotation marks are someone else's: a message, a prompt, an example.
  const sayings = outsideCode.replace(/["“][^"“”]{1,400}["”]/g, (quoted) =>
    quoted.includes(' ') ? '\0'.repeat(quoted.length) : quoted,
  );
  const paths = tokens.filter(({ path }) => path);
  const nextPaths = new Map(paths.map((token, at) => [token, paths[at + 1]]));
  let lastFile: string | undefined;
  for (const [number, words] of sentencesOf(
    text.slice(stepOpening(text)?.length).padStart(text.length),
    tokens,
  ).entries()) {
    for (const [index, { token }] of words.entries()) {
      if (!token) continue;
      const said = claimOf(words, index, number ? { assumed: standing.assumed } : standing);
      const claim: Claim =
        sayings[token.start] === '\0' && !/["“]/.test(text[token.start] ?? '') ? { ...said, mention: 'aside' } : said;
      const { path, symbol, lines, code } = token;
      if (path) {
        lastFile = path.path;
        // With a line or a symbol after it, the verb is about that, and the file must be there.
        const own: Claim =
          lines || symbol
            ? {
                ...claim,
                intent: claim.intent === 'use' ? 'use' : 'modify',
                force: claim.force === 'named' ? 'sentence' : claim.force,
              }
            : claim;
        const next = nextPaths.get(token);
        const isUnsure = UNSURE_OF_PATH.test(
          text.slice(token.end, Math.min(next?.start ?? Infinity, token.end + REACH_OF_HEDGE)),
        );
        const mention = isPlaceholder(path.path) ? 'placeholder' : (own.mention ?? (isUnsure ? 'hedged' : undefined));
        for (const file of filesListed(path.path))
          references.push({
            kind: 'path',
            ...path,
            path: file,
            text: text.slice(path.start, path.end),
            ...own,
            mention,
          });
      }
      if (symbol) references.push(...symbolReferences(text, words, index, claim, standing));
      for (const range of lines ?? []) {
        const file = path?.path ?? fileOfLines(words, index) ?? (text[token.start] === '`' ? lastFile : undefined);
        const approximate =
          Boolean(token.approximate) ||
          words.slice(Math.max(0, index - 2), index + 2).some((word) => has(word, 'approximate'));
        const written = text.slice(range.start, range.end);
        references.push({
          kind: 'lines',
          ...range,
          text: written,
          ...claim,
          file,
          approximate,
          ...anchorsOf(words, index, approximate),
        });
      }
      if (code?.text.includes(' '))
        references.push(
          ...commandReferences(code.text, code.start).map((reference) => ({
            ...reference,
            mention: claim.mention ?? reference.mention,
          })),
        );
      if (code && isQuotation(words, index, claim))
        references.push({
          kind: 'quote',
          ...code,
          ...claim,
          force: 'sentence',
          file: fileOfSymbol(words, index, claim) ?? lastFile,
        });
      if (code && !symbol && isLiteralCountedOn(words, index, claim))
        references.push({ kind: 'literal', ...code, ...claim });
      if (code && isNewPackage(words, index, claim))
        references.push({ kind: 'package', ...code, ...claim, intent: 'create' });
    }
  }
  return references;
}

/** "Replace `data-cart-id` with …", "the existing `cart:updated` event". */
function isLiteralCountedOn(words: Sentence, index: number, { intent, force, mention }: Claim): boolean {
  const { verb = -1, part, head } = roleOf(words, index);
  const isTakenAway =
    part === 'object' && force === 'sentence' && intent !== 'create' && has(words[verb], 'replace', 'delete', 'rename');
  const isExisting = force === 'stated' && words[head - 1]?.text === 'existing';
  return !mention && LITERAL.test(words[index]?.token?.code?.text ?? '') && (isTakenAway || isExisting);
}

/** "Install `x`", "add the `x` package", "add `x` to package.json". */
function isNewPackage(words: Sentence, index: number, { intent }: Claim): boolean {
  const isListed =
    words[index + 1]?.text === 'to' &&
    /(?:package\.json|go\.mod|Cargo\.toml|requirements\.txt|Gemfile)$/.test(words[index + 2]?.token?.path?.path ?? '');
  // A "package function" is a function.
  const isSaid = [index - 1, index + 1, index + 3].some(
    (at) => has(words[at], 'dependency') && !has(words[at + 1], 'code', 'member'),
  );
  const isOwn = has(words.slice(0, index).findLast(isVerb), 'create');
  return (
    /^[@a-z][\w@./-]*$/.test(words[index]?.token?.code?.text ?? '') &&
    (words[index - 1]?.text === 'install' || (intent === 'create' && !isOwn && (isListed || isSaid)))
  );
}

/** The file of "line 13 in `a.ts`" or "`a.ts` (line 13)", or else the only one that the sentence has named. */
function fileOfLines(words: Sentence, index: number): string | undefined {
  const at = words[index + 1]?.text === ')' ? index + 2 : index + 1;
  const named = /^(?:in|of|from)$/.test(words[at]?.text ?? '') ? words[at + 1]?.token?.path : undefined;
  // In "In `a.ts`, extend the import from `b.ts` on line 3", the second path is a value.
  const isImported = (position: number): boolean =>
    words[position - 1]?.text === 'from' && words.slice(0, position).some((word) => has(word, 'imports'));
  const earlier = words
    .slice(0, index)
    .flatMap((word, position) =>
      word.token?.path && !isImported(position) ? [{ path: word.token.path, position }] : [],
    );
  const last = earlier.at(-1);
  return (
    named ??
    (last && (earlier.length === 1 || (index - last.position <= NEAR && !words.some((word) => word.text === 'each')))
      ? last.path
      : undefined)
  )?.path;
}

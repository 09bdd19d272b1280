import { cached, groupBy, unique } from '../../base/collections';
import { isDistinctive } from '../../base/identifiers';
import { isProse, languageOf } from '../../base/languages';
import { pathWithin } from '../../base/paths';
import type { Redacted, Redactor } from '../../base/redact';
import { type Codebase, textOf } from '../../codebase/codebase';
import { isCopy, isGenerated, isOwnRecord } from '../../codebase/derived';
import { withLineNumbers } from '../../models/prompt';
import type { Item } from '../../plan/item';
import type { Report } from '../report';
import { type Passage, passagesOf } from './passages';

/** Numbered lines of one file, with `…` where some are left out. */
export interface Excerpt {
  readonly file: string;
  readonly lines: number;
  readonly text: Redacted;
}

export interface CodeQuery {
  readonly report: Report;
  /** The part of the plan that the code is wanted for. */
  readonly items: readonly Item[];
  readonly codebase: Codebase;
  readonly redactor: Redactor;
  /** In characters. */
  readonly budget: number;
  readonly signal?: AbortSignal;
}

interface Candidate extends Passage {
  readonly file: string;
  readonly size: number;
  readonly worth: number;
}

/** What makes a passage worth its room. */
const WORTH = { cited: 6, declaresNamed: 5, imports: 1.5, namedFile: 0.3, useOfNamed: 1.2, mostForWords: 4 } as const;
const MOST_FILES = 60;
/** A name that more files hold is too common for its users to tell anything. */
const MOST_USERS = 12;
const LINE_LENGTH = 240;

/**
 * The code that a part of a plan rests on, the most telling first until the budget is spent: the declarations and bodies
 * behind its references, the files that it edits, and the callers and tests of what it names.
 */
export async function relevantCode(query: CodeQuery): Promise<Excerpt[]> {
  const { report, items, codebase, redactor, budget } = query;
  const [first = 0, last = 0] = [items[0]?.line, items.at(-1)?.endLine];
  const evidence = report.items
    .filter(({ line }) => first <= line && line <= last)
    .flatMap(({ findings }) => findings.flatMap((finding) => finding.evidence))
    .flatMap((entry) => (entry.kind === 'code' ? [entry] : []));
  const cited = groupBy(evidence, ({ file }) => file);
  const words = groupBy(
    items.flatMap(({ text }) => text.match(/[A-Za-z_]\w{2,}/g) ?? []),
    (word) => word,
  );
  const names = new Set(
    items.flatMap(({ references }) => references.flatMap((one) => (one.kind === 'symbol' ? [one.name] : []))),
  );
  const own = report.plan.path && pathWithin(codebase.root, report.plan.path);
  const files = unique([...cited.keys(), ...(await usersOf(query, [...names].filter(isDistinctive)))])
    .filter((file) => file !== own && !isCopy(file) && !isOwnRecord(file))
    .slice(0, MOST_FILES);
  const texts = await Promise.all(files.map(async (file) => ({ file, text: (await textOf(codebase, file)) ?? '' })));
  const sources = new Map(
    texts.filter(({ file, text }) => text && !isGenerated(file, text)).map(({ file, text }) => [file, text] as const),
  );

  const holders = new Map<string, number>();
  const measured = await Promise.all(
    [...sources].map(async ([file, text]) => {
      const lines = text.split('\n');
      return (await passagesOf(file, text)).map((passage) => {
        const body = lines
          .slice(passage.from - 1, passage.to)
          .map((line) => line.slice(0, LINE_LENGTH))
          .join('\n');
        const shared = unique(body.match(/\w+/g) ?? []).filter((word) => words.has(word) && isDistinctive(word));
        for (const word of shared) holders.set(word, cached(holders, word, () => 0) + 1);
        return { ...passage, file, shared, size: body.length + 6 * (passage.to - passage.from + 1) };
      });
    }),
  );
  const candidates = measured.flat().map(({ shared, ...passage }): Candidate => {
    const { file, from, to, name = '', isImports } = passage;
    const places = cited.get(file) ?? [];
    const isNamedFile = places.some(({ line }) => line === 1);
    const isDeclaredHere = words.has(name) && (names.has(name) || isDistinctive(name));
    const worth =
      (places.some(({ line }) => line > 1 && from <= line && line <= to) ? WORTH.cited : 0) +
      (isDeclaredHere && places.length ? WORTH.declaresNamed + Math.log2(words.get(name)?.length ?? 1) : 0) +
      (isNamedFile ? (isImports ? WORTH.imports : WORTH.namedFile) : 0) +
      (!isImports && shared.some((word) => names.has(word)) ? WORTH.useOfNamed : 0) +
      Math.min(
        WORTH.mostForWords,
        shared.reduce((sum, word) => sum + 1 / (holders.get(word) ?? 1), 0),
      );
    return { ...passage, worth: isProse(file) ? worth / 2 : worth };
  });
  return [...groupBy(bestWithin(candidates, budget), ({ file }) => file)].map(([file, chosen]) =>
    excerptOf(file, sources.get(file) ?? '', chosen, redactor),
  );
}

async function usersOf({ codebase, signal }: CodeQuery, names: readonly string[]): Promise<string[]> {
  const hits = [...(await codebase.search(names, signal)).values()].map((files) => files.filter(languageOf));
  const byFile = groupBy(hits.filter((files) => files.length <= MOST_USERS).flat(), (file) => file);
  return [...byFile].sort(([, a], [, b]) => b.length - a.length).map(([file]) => file);
}

/** A long passage must be worth more, but not in proportion, or only one-liners would be chosen. */
function bestWithin(candidates: readonly Candidate[], budget: number): Candidate[] {
  const valueOf = ({ worth, size }: Candidate): number => worth / Math.sqrt(size + 200);
  let left = budget;
  return candidates
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => valueOf(b) - valueOf(a))
    .filter(({ size }) => size <= left && (left -= size) >= 0);
}

function excerptOf(file: string, source: string, chosen: readonly Passage[], redactor: Redactor): Excerpt {
  // The whole file is redacted, since a passage may begin inside a key.
  const lines = redactor.text(source, file).replace(/\n$/, '').split('\n');
  const parts: string[] = [];
  let next = 1;
  for (const { from, to } of chosen.toSorted((a, b) => a.from - b.from)) {
    const own = lines
      .slice(from - 1, to)
      .map((line) => (line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line));
    parts.push(
      ...(from > next ? ['…'] : []),
      withLineNumbers(own, from)
        .replace(/^\d+\| *(?:\n|$)/gm, '')
        .trimEnd(),
    );
    next = to + 1;
  }
  return {
    file,
    lines: lines.length,
    text: redactor.text([...parts, ...(next <= lines.length ? ['…'] : [])].join('\n')),
  };
}

import { posix } from 'node:path';
import * as z from 'zod';
import { pathWithin } from '../base/paths';
import { redactLine, type Redactor, redactorFor } from '../base/redact';
import { escapeRegExp } from '../base/words';
import { type Codebase, textOf } from '../codebase/codebase';

export const citationSchema = z.object({
  file: z.string().max(1000).optional().describe('A path from the workspace root. Leave it out to cite the plan.'),
  line: z.int().optional().describe('A line of that file or of the plan, counted from 1.'),
  symbol: z.string().max(300).optional().describe('A name that stands there, exactly as written.'),
  quote: z.string().max(4000).optional().describe('A few words that stand there, copied exactly.'),
});

export type Citation = z.infer<typeof citationSchema>;

export interface CitationSources {
  readonly codebase?: Codebase;
  /** `path` is absolute, or relative to the codebase's root. */
  readonly plan?: { readonly text: string; readonly path?: string };
}

/** Where the cited thing really is: without `file`, in the plan. A quote or symbol corrects a line that is off. */
export type CitationResult =
  | { readonly found: true; readonly file?: string; readonly line?: number }
  | { readonly found: false; readonly reason: string };

const FILES_TRIED = 20;

/** Looks up every part of what a model cites. A citation of nothing is found, with no place. */
export async function lookUpCitation(cited: Citation, { codebase, plan }: CitationSources): Promise<CitationResult> {
  const citation = tidy(cited, codebase?.root);
  const { file, symbol } = citation;
  const redactor = redactorFor(plan ? [plan] : []);
  const inPlan = (parts: Citation): CitationResult =>
    plan ? locate(parts, plan.text, redactor) : { found: false, reason: 'It names no file.' };
  if (file && !(await isPlan(file, plan?.path, codebase))) {
    const result = await inCodebase(citation, file, codebase, redactor);
    if (result) return result;
    // A file that the plan is about to create is no invention, but only the plan can be cited for it.
    const isNamed = new RegExp(`(?<![\\w.-])${escapeRegExp(file)}(?![\\w-]|\\.\\w)`).test(plan?.text ?? '');
    const planned = isNamed ? inPlan(symbol || citation.quote ? citation : { ...citation, quote: file }) : undefined;
    return planned?.found ? planned : { found: false, reason: `There is no file ${shown(file)}.` };
  }
  const result = inPlan(citation);
  if (result.found || !symbol || !codebase) return result;
  if (
    citation.quote &&
    inPlan({ ...citation, symbol: undefined }).found &&
    (await findSymbol({ symbol }, codebase, redactor))
  ) {
    return inPlan({ ...citation, symbol: undefined });
  }
  return (await findSymbol({ symbol, quote: citation.quote }, codebase, redactor)) ?? result;
}

/** Models write `./a.ts:12`, backticks and absolute paths too. */
function tidy({ file, line, symbol, quote }: Citation, root: string | undefined): Citation {
  const [, path = '', suffix] =
    /^(.*?)(?:(?::|#L)(\d{1,7})(?:[-:]L?\d{1,7})?)?$/s.exec(file?.replaceAll('`', '').trim() ?? '') ?? [];
  return {
    file: path ? relativePath(path, root) : undefined,
    line: line || (suffix ? Number(suffix) : undefined),
    symbol: symbol?.replaceAll('`', '').split('(')[0]?.trim() || undefined,
    quote: quote?.trim() || undefined,
  };
}

/** A path as the codebase lists it, from one as a model writes it. */
export function relativePath(path: string, root: string | undefined): string {
  const inner = root !== undefined && /^(?:[a-z]:)?[\\/]/i.test(path) ? pathWithin(root, path) : undefined;
  return posix
    .normalize((inner ?? path).replaceAll('\\', '/'))
    .replace(/(?<=.)\/$/, '')
    .normalize();
}

async function isPlan(file: string, planPath: string | undefined, codebase: Codebase | undefined): Promise<boolean> {
  const path = relativePath(planPath ?? '', codebase?.root);
  if (file === path && planPath !== undefined) return true;
  return (/^(?:the )?plan$/i.test(file) || file === posix.basename(path)) && !(await codebase?.tree())?.hasFile(file);
}

/** Undefined where the codebase has nothing at that path. */
async function inCodebase(
  citation: Citation,
  file: string,
  codebase: Codebase | undefined,
  redactor: Redactor,
): Promise<CitationResult | undefined> {
  if (!codebase) return undefined;
  const tree = await codebase.tree();
  const [path, other] = tree.hasFile(file) ? [file] : tree.filesEndingWith(file);
  const bare = !citation.symbol && !citation.quote;
  if (!path || other) return tree.hasFolder(file) && bare ? { found: true, file } : undefined;
  const text = await textOf(codebase, path);
  if (text !== undefined) return locate(citation, text, redactor, path);
  return bare && !citation.line
    ? { found: true, file: path }
    : { found: false, reason: `${shown(path)} cannot be read as text.` };
}

/** The files that hold every word of `text`. */
export async function filesHolding(text: string, codebase: Codebase, signal?: AbortSignal): Promise<string[]> {
  const [first = [], ...rest] = (await codebase.search(text.match(/\w+/g) ?? [], signal)).values();
  const others = rest.map((files) => new Set(files));
  return first.filter((file) => others.every((files) => files.has(file)));
}

async function findSymbol(
  citation: Citation,
  codebase: Codebase,
  redactor: Redactor,
): Promise<CitationResult | undefined> {
  for (const path of (await filesHolding(citation.symbol ?? '', codebase)).slice(0, FILES_TRIED)) {
    const result = locate(citation, (await textOf(codebase, path)) ?? '', redactor, path);
    if (result.found) return result;
  }
  return undefined;
}

function locate({ line, symbol, quote }: Citation, text: string, redactor: Redactor, file?: string): CitationResult {
  // The model saw the text redacted, so that is what it can quote.
  const lines = redactor
    .text(text, file)
    .replace(/(?:\r\n?|\n)$/, '')
    .split(/\r\n?|\n/);
  const fail = (what: string): CitationResult => ({
    found: false,
    reason: `${file ? shown(file) : 'The plan'} ${what}.`,
  });
  let places: number[] | undefined;
  for (const part of symbol?.split(/::|->|[.#]/).filter(Boolean) ?? []) {
    const whole = new RegExp(`(?<![\\w$])${escapeRegExp(part)}(?![\\w$])`);
    places = lines.flatMap((own, index) => (whole.test(own) ? [index + 1] : []));
    if (!places.length) return fail(`has no ${shown(symbol ?? '')}`);
  }
  if (quote) places = linesQuoted(quote, lines);
  if (quote && !places?.length) return fail(`does not say "${shown(quote)}"`);
  if (!places && line !== undefined && (line < 1 || line > lines.length))
    return fail(`has no line ${line}; it ends at line ${lines.length}`);
  const distance = (place: number): number => Math.abs(place - (line ?? 0));
  const nearest = places?.reduce((best, place) => (distance(place) < distance(best) ? place : best)) ?? line;
  return { found: true, ...(file && { file }), ...(nearest && { line: nearest }) };
}

/** The lines where a quote starts. Spacing, emphasis, letter case and the kind of quotation mark do not count. */
function linesQuoted(quote: string, lines: readonly string[]): number[] {
  const bare = (text: string): string => text.replace(/[\s*`'"‘’“”]/g, '').toLowerCase();
  const squeezed = lines.map(bare);
  const whole = squeezed.join('');
  const unnumbered = quote.replace(/^ {0,8}\d{1,7}\| /gm, '');
  const readings = [[quote], unnumbered.split(/\.{3}|…/)].map((pieces) => pieces.map(bare).filter(Boolean));
  const inOrder = (pieces: string[]): boolean => {
    let from = 0;
    return pieces.every((piece) => (from = whole.indexOf(piece, from) + 1) > 0);
  };
  const start = readings.find((pieces) => pieces.length && inOrder(pieces))?.[0];
  if (!start) return [];
  const found: number[] = [];
  let [next, end] = [whole.indexOf(start), 0];
  for (const [index, own] of squeezed.entries()) {
    end += own.length;
    if (next < 0 || next >= end) continue;
    found.push(index + 1);
    next = whole.indexOf(start, end);
  }
  return found;
}

function shown(text: string): string {
  return redactLine(text, 120);
}

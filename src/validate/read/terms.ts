import { once, unique } from '../../base/collections';
import type { Block } from '../../plan/item';

const STOP_WORDS = new Set(
  `
  a an the and or but if then else when while where whenever so that this these those it its they them their there here is
  are was were be been being am do does did done has have had having will would shall should must may might can could of to
  in on at by for from with without into onto as via per than too very also just only not no never any all each every some
  such both either other same own i we you our us my me your who which what how why about after before up out over across
  within once again please want wants like need needs able make makes sure let lets allow add adds create implement support
  provide ensure use using used new existing current system user users get gets given etc eg ie don dont doesn t s src ts js
  md keep change changes touch modify avoid leave now way thing stuff redacted 必须 不得 任何 系统 现有 提供 一个 可以 以及 或者 并且 作为 进行 用于 所有
  其他 通过 支持 場合 使用 既存 実装 追加 作成 更新 修正 ステップ 实现 创建 新增
`
    .trim()
    .split(/\s+/),
);

/** Words that plans and requests use for one another, by stem. */
const SAME = new Map(
  [
    'remov delet drop deletion removal',
    'show display render',
    'error fail failur',
    'document doc readm documentation',
    'config configur configuration setting',
    'email mail',
    'notify notification',
    'validat validation',
    'paginat pagination',
    'auth authentication authenticat',
    'admin administrator',
    'sav stor persist remember',
    'dependency packag library',
    'endpoint rout',
    'max maximum',
    'min minimum',
    'databas db',
    'expir expiry expiration',
    'install installation',
  ].flatMap((group) => group.split(' ').map((word) => [word, group.slice(0, group.indexOf(' '))] as const)),
);

const TOKEN =
  /\p{sc=Han}{1,100}|[\p{sc=Katakana}ー]{1,100}|\p{N}+(?:\.\p{N}+)?|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hangul}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}\p{sc=Thai}]+/gu;

const segmenter = once(() => new Intl.Segmenter('zh', { granularity: 'word' }));

function segmented(run: string): string[] {
  return Array.from(segmenter().segment(run), ({ segment }) => segment);
}

/** A loan word that the dictionary lacks falls into syllables, and is better left whole. */
function katakanaWords(run: string): string[] {
  const words = segmented(run);
  return words.every((word) => word.length > 2) ? words : [run];
}

/** The words of a run of Han or Katakana, which has no spaces. */
function unspacedWords(run: string): string[] {
  const words = run.length <= 2 ? [run] : /^\p{sc=Han}/u.test(run) ? segmented(run) : katakanaWords(run);
  return words.filter((word) => word.length > 1 && !STOP_WORDS.has(word));
}

/** It is written in Chinese or Japanese, where word order says little and a word's bounds are a guess. */
export function isUnspaced(text: string): boolean {
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text);
}

function stem(word: string): string {
  const single = word.length > 3 ? word.replace(/ie[sd]$/, 'y').replace(/(?<![su])s$/, '') : word;
  const root = single.length > 5 ? single.replace(/(?:ing|ed|ly|(?<=.{4})able)$/, '') : single;
  const bare = (root === single ? root : root.replace(/([gmnpt])\1$/, '$1')).replace(/(?<=...)e$/, '');
  return SAME.get(bare) ?? bare;
}

/** The stems of a text's telling words, each with a word that it came from. */
export function termsOf(text: string): Map<string, string> {
  const terms = new Map<string, string>();
  for (const [token] of text
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/g, ' ')
    .matchAll(TOKEN)) {
    const word = token.toLowerCase();
    if (isUnspaced(word)) for (const part of unspacedWords(word)) terms.set(part, part);
    else if (!STOP_WORDS.has(word) && (word.length > 1 || /\d/.test(word))) terms.set(stem(word), token);
  }
  return terms;
}

/** The files, symbols and flags that a text names. */
export function namesOf(text: string): string[] {
  const quoted = Array.from(text.matchAll(/`([^`\s]{2,200})`/g), (match) => match[1] ?? '');
  const bare = (text.match(/[\w./-]+/g) ?? [])
    .map((word) => word.slice(0, 200).replace(/\.{1,3}$/, ''))
    .filter((word) => /^--\w|\w\w\.[a-z]{1,4}$|^[a-z]+[A-Z]|[a-z]_[a-z]/.test(word));
  return unique([...quoted, ...bare].map((name) => name.replace(/\(\)$/, '')));
}

/** Terms that no paraphrase would drop: numbers, acronyms, proper names, code, and the members of a list. */
export function keyTermsOf(text: string): Set<string> {
  const listed = Array.from(
    text.matchAll(/\b(\w{2,40})(?:,? (?:and|or)|,) (?:(?:an?|the|by|as|to|in) )?(?=(\w{2,40}))/g),
    (match) => `${match[1]} ${match[2]}`,
  );
  const marked = text.match(/\b\d+(?:\.\d+)?|\b[A-Z]{2,}|(?<=[a-z,] )[A-Z][a-z]+/g) ?? [];
  return new Set(termsOf([...listed, ...marked, ...namesOf(text)].join(' ')).keys());
}

/** A block's words on one line. Only stars that mark bold text go, so that a glob or `**kwargs` keeps its own. */
export function asWritten(block: Pick<Block, 'text' | 'cells'>): string {
  const text = block.cells?.flatMap((cell) => cell.text || []).join(' · ') ?? block.text;
  return text
    .replace(/\s+/g, ' ')
    .replace(/`[^`]*`|(?<![\w/*])\*\*([^\s/*].{0,300}?)(?<![\s/])\*\*/g, (whole, bold?: string) => bold ?? whole)
    .trim();
}

export function sentencesOf(text: string): string[] {
  return text
    .split(/(?<=[.!?;])(?<!\b(?:e\.g|i\.e|etc|vs|\d)\.)\s|(?<=\d\.) (?=[A-Z])|(?<=[。！？；])|\n/)
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

export function sharedCount(wanted: ReadonlyMap<string, unknown>, terms: ReadonlyMap<string, unknown>): number {
  return [...wanted.keys()].filter((term) => terms.has(term)).length;
}

/** The part of `wanted` that `terms` holds, from 0 to 1. */
export function shareOf(wanted: ReadonlyMap<string, unknown>, terms: ReadonlyMap<string, unknown>): number {
  return wanted.size ? sharedCount(wanted, terms) / wanted.size : 0;
}

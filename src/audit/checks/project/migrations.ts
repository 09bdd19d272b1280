import type { Span } from '../../../base/text-edit';
import { endsWithPath, folderOf, nameOf } from '../../../codebase/file-tree';
import { type Migration, migrationAt, migrationsByFolder } from '../../../codebase/project/migrations';
import type { Item } from '../../../plan/item';
import { MIGRATION, NUMBER_IS_OPEN } from '../../../plan/lexicon/project';
import { brings } from '../../../plan/reference';
import { says } from '../../../plan/sentences';
import type { Context } from '../../context/context';
import { type Check, type Draft, inCode } from '../check';

/** A migration that the plan adds. Its folder is as much of the end of one as the plan gives. */
interface Added extends Pick<Migration, 'version'> {
  readonly item: Item;
  readonly at: Span;
  readonly text: string;
  readonly folder: string;
  readonly title?: string;
}

const BY_NUMBER = new RegExp(`^[^.;]{0,50}?(?:${MIGRATION.source}) \`?(V\\d+|0\\d{2,})\`?(?![\\w.]\\w|'s)`, 'di');

/** A new migration does not take the number of one that is there. */
export const migrations: Check = {
  run(context) {
    const byPath = addedByPath(context);
    const added = [...byPath, ...addedByNumber(context, byPath)].filter(({ item }) => !item.done);
    if (!added.length) return [];
    const folders = [...migrationsByFolder(context.tree)];
    return added.flatMap((one) => {
      const exact = folders.filter(([folder]) => folder === one.folder);
      const fitting = exact.length
        ? exact
        : folders.filter(([folder]) => !one.folder || endsWithPath(folder, one.folder));
      const there = fitting.length === 1 ? (fitting[0]?.[1] ?? []) : [];
      const same = there.filter(
        ({ version, path }) => version === one.version && !context.replay.removersOf(path).length,
      );
      const isOpen = [one.item, context.plan.items[one.item.index + 1]].some((item) =>
        NUMBER_IS_OPEN.test(item?.text ?? ''),
      );
      // One of the same title is this migration, or its other half.
      return same[0] && !isOpen && !same.some(({ title }) => title === one.title)
        ? taken(one, same[0].path, there)
        : [];
    });
  },
};

function addedByPath({ replay }: Context): Added[] {
  return replay.targets.flatMap(({ item, reference, path, matches }) => {
    const isAdded = !matches.length && brings(reference) && reference.force !== 'named' && !reference.mention;
    const migration = isAdded ? migrationAt(path.includes('/') ? path : `migrations/${path}`) : undefined;
    const folder = path.includes('/') ? folderOf(migration?.file ?? '') : '';
    return migration ? { ...migration, item, at: reference, text: reference.text, folder } : [];
  });
}

/** "Add migration `0080`", where the plan gives no file of that number. */
function addedByNumber({ plan, replay }: Context, byPath: readonly Added[]): Added[] {
  return plan.items.flatMap((item) => {
    const match = item.shape === 'code' ? null : BY_NUMBER.exec(item.text);
    const [words = '', text] = match ?? [];
    const version = text && migrationAt(`migrations/${text}.sql`)?.version;
    const isAdded =
      /\b(?:add|create|write|new)\b(?: (?!of |to |for |in |on |after |like |from )\w+){0,3} \w+ \S+$/i.test(words);
    if (!text || !version || !isAdded || says(words, 'negation', 'hedge')) return [];
    const hasFile = replay.targets.some(({ path }) => nameOf(path).startsWith(text));
    const start = item.start + (match?.indices?.[1]?.[0] ?? 0);
    return hasFile
      ? []
      : { item, text, version, at: { start, end: start + text.length }, folder: byPath[0]?.folder ?? '' };
  });
}

function taken({ item, at, text }: Added, file: string, there: readonly Migration[]): Draft {
  const last = there.reduce((a, b) => (b.version.localeCompare(a.version, 'en', { numeric: true }) > 0 ? b : a));
  return {
    item,
    at,
    target: text,
    code: 'migration-number-taken',
    classification: 'risky',
    summary: 'number taken',
    message: `${file} has this number already. The last migration there is ${last.number}.`,
    evidence: [inCode(file)],
    explainedByWork: true,
  };
}

import { posix } from 'node:path';
import { once } from '../../base/collections';
import { lettersOf } from '../../base/identifiers';
import { isProse } from '../../base/languages';
import { type Codebase, textOf } from '../../codebase/codebase';
import { type FileTree, folderOf, nameOf } from '../../codebase/file-tree';
import type { Plan } from '../../plan/plan';
import { readPlan } from '../../plan/read-plan';
import { says } from '../../plan/sentences';

export interface Companion {
  readonly path: string;
  readonly text: string;
  /** Most questions need only the text, and reading a plan takes long. Empty where it cannot be read. */
  plan(): Plan;
}

/** Names of plans that are one document of several about the same work. */
const PART_OF_A_SET = /^(?:tasks|plan|design|spec)\.md$/;
/** `2026-03-01-checkout-plan2-tax.md` and `PHASE_8C_TAX.md`, as their series and their place in it. */
const PART_OF_A_SERIES =
  /^(?:\d{4}-\d\d-\d\d-)?(.*?(?:phase|plan|part|slice|stage|wave|(?<![\w-])tasks))[-_]?(\d+[a-z]?)(?![a-z\d])/i;
/** "Tasks 1–5: `tasks.md`" keeps a part of the plan in another file. */
const OWN_TASKS = /^\W*(?:Task|Phase|Step)s? \d+(?: ?[–-] ?\d+)?\W+[\w./-]+\.md\b/i;
const TITLED = /\b(?:Plan|Slice) \d+ \((\w[\w ]{5,})\)/g;
const DATED = /^\d{4}-\d\d-\d\d/;
const CREATION = /^[-*\s]*(?:Create|新建|创建|建立|新增)\W{0,6}`([^`\s*]+\.\w+)`/gim;
/** How far into a plan its prerequisites are stated, in characters. */
const OPENING = 2000;
const SERIES_SPAN_MS = 3 * 24 * 60 * 60 * 1000;
const MOST = 30;

/** The documents whose work a plan builds on: the plans that it depends on, theirs in turn, the earlier parts of its series, and its own design. */
export async function readCompanions(
  codebase: Codebase,
  tree: FileTree,
  plan: Plan,
  planPath: string | undefined,
): Promise<Companion[]> {
  const siblings =
    planPath?.includes('/') && PART_OF_A_SET.test(nameOf(planPath))
      ? tree
          .filesIn(folderOf(planPath))
          .filter((file) => /^(?:tasks|plan|design|data-model|proposal)\.md$/.test(nameOf(file)))
      : [];
  const queue = new Set([
    ...siblings,
    ...dependenciesOf(tree, plan, planPath),
    ...earlierParts(tree, planPath ?? ''),
    ...(await unbuiltParts(codebase, tree, plan, planPath ?? '')),
  ]);
  const companions: Companion[] = [];
  for (const path of queue) {
    const text = path !== planPath && companions.length < MOST ? await textOf(codebase, path) : undefined;
    if (text === undefined) continue;
    companions.push({ path, text, plan: once(() => readOrPass(text, path)) });
    for (const next of dependenciesOf(tree, readOrPass(partsOnDependencies(text), path), path)) queue.add(next);
  }
  return companions;
}

function earlierParts(tree: FileTree, planPath: string): string[] {
  const beside = PART_OF_A_SERIES.test(nameOf(planPath)) ? tree.filesIn(folderOf(planPath)) : [];
  return beside.filter((file) => isProse(file) && isEarlierPart(file, planPath));
}

function isEarlierPart(file: string, than: string): boolean {
  const [, series, place = ''] = PART_OF_A_SERIES.exec(nameOf(file)) ?? [];
  const [, other, otherPlace = ''] = PART_OF_A_SERIES.exec(nameOf(than)) ?? [];
  return series !== undefined && series === other && place.localeCompare(otherPlace, 'en', { numeric: true }) < 0;
}

/**
 * A plan may give its prerequisites by title or number alone. They are then among the plans beside it, of its day or just
 * before, whose files are not there yet. One that creates the same files is another draft of this plan.
 */
async function unbuiltParts(codebase: Codebase, tree: FileTree, plan: Plan, planPath: string): Promise<string[]> {
  const dateOf = (path: string): number => Date.parse(DATED.exec(nameOf(path))?.[0] ?? '');
  const recent = tree.filesIn(folderOf(planPath)).filter((file) => {
    const age = dateOf(planPath) - dateOf(file);
    return file !== planPath && isProse(file) && !isEarlierPart(planPath, file) && age >= 0 && age <= SERIES_SPAN_MS;
  });
  const opening = recent.length ? plan.text.slice(0, OPENING) : '';
  if (!/\b(?:Plan|Slice) \d/.test(opening) && !says(opening, 'dependsOn', 'continues')) return [];
  const createdIn = (text: string): string[] => Array.from(text.matchAll(CREATION), ([, path = '']) => path);
  const own = new Set(createdIn(plan.text));
  const texts = await Promise.all(recent.slice(-MOST).map((file) => textOf(codebase, file)));
  return recent.slice(-MOST).filter((file, at) => {
    if (isCalledByTitle(opening, file)) return true;
    const created = createdIn(texts[at] ?? '');
    const absent = created.filter((path) => !tree.filesEndingWith(path).length);
    return absent.length > created.length / 2 && !created.some((path) => own.has(path));
  });
}

/** "Plan 1 (Tax Rates)" is `2026-03-01-tax-rates.md`. */
function isCalledByTitle(opening: string, file: string): boolean {
  return Array.from(opening.matchAll(TITLED), ([, title = '']) => lettersOf(title)).some((title) =>
    lettersOf(nameOf(file)).includes(title),
  );
}

/** A companion that cannot be read is no reason to refuse the plan itself. */
function readOrPass(text: string, path: string): Plan {
  try {
    return readPlan(text, path);
  } catch {
    return readPlan('');
  }
}

/** The front matter, and the paragraphs that may link a plan that it depends on. */
function partsOnDependencies(text: string): string {
  const frontMatter = /^---\n[^]*?\n---\n/.exec(text)?.[0] ?? '';
  const paragraphs = text.slice(frontMatter.length).split(/\n\s*\n/);
  const linking = paragraphs.flatMap((paragraph, index) => {
    const withLead = paragraph.includes('.md') ? `${paragraphs[index - 1] ?? ''}\n\n${paragraph}` : '';
    return withLead && says(withLead, 'dependsOn', 'continues') ? [withLead] : [];
  });
  return [frontMatter.includes('depends_on') ? frontMatter : '', ...linking].join('\n\n').trimStart();
}

function isLeadToCompanion(text: string): boolean {
  return OWN_TASKS.test(text) || says(text, 'dependsOn', 'continues');
}

function dependenciesOf(tree: FileTree, plan: Plan, planPath: string | undefined): string[] {
  const folder = folderOf(planPath ?? '');
  return plan.items.flatMap((item) => {
    if (item.label === 'depends_on') {
      const id = new RegExp(`(?:^|-)0*${item.text.replace(/^0+|[^\w-]/g, '')}-plan\\.md$`, 'i');
      const beside = tree.filesIn(folder).filter((file) => id.test(nameOf(file)));
      return beside.length
        ? beside
        : [...tree.filesNamedLike(`${item.text}-plan.md`), ...tree.filesEndingWith(item.text)];
    }
    const documents = item.references.flatMap((reference) =>
      reference.kind === 'path' && isProse(reference.path) ? [reference.path] : [],
    );
    if (
      !documents.length ||
      ![item, plan.items[item.parent ?? -1]].some((piece) => isLeadToCompanion(piece?.text ?? ''))
    )
      return [];
    return documents.flatMap((path) =>
      tree.hasFile(posix.join(folder, path)) ? posix.join(folder, path) : tree.filesEndingWith(path),
    );
  });
}

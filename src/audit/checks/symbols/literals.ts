import { textOf } from '../../../codebase/codebase';
import { folderOf } from '../../../codebase/file-tree';
import { says } from '../../../plan/sentences';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { findText, spellingsOf } from './texts';

/** An event, CSS class or attribute that a step replaces, removes or calls existing is somewhere in the code. */
export const literals: Check = {
  run: (context) =>
    judgeEach(
      context.cited('literal').filter(({ item, reference }) => !item.done && !reference.mention),
      (cited) => checkLiteral(context, cited),
    ),
};

async function checkLiteral(context: Context, cited: Cited<'literal'>): Promise<Draft | undefined> {
  const { item, reference } = cited;
  const name = reference.text.replace(/^[@.#]/, '');
  const found = await findText(context, name);
  if (found) {
    const [message, evidence] = [`${found.file} has ${name}.`, [inCode(found.file, found.line)]];
    return { ...about(cited), code: 'name-found', classification: 'correct', summary: 'exists', message, evidence };
  }
  if (/^(?:other-repository|outside)$/.test(context.replay.filesAround(item)[0]?.form ?? '')) return undefined;
  if (context.tree.files.some((file) => file.includes(name)) || (await mayBePlanned(context, cited, name)))
    return undefined;
  if ((await mayBeComposed(context, name)) || (await isInDocuments(context, name))) return undefined;
  return {
    ...about(cited),
    code: 'symbol-not-found',
    classification: 'stale',
    summary: 'nowhere in the code',
    message: `${reference.text} is nowhere in the code, and no step adds it.`,
    evidence: [searched(`${name} in the project's code and configuration`)],
    explainedByWork: true,
  };
}

async function mayBePlanned(context: Context, { item }: Cited<'literal'>, name: string): Promise<boolean> {
  const isBrought = context.plan.items
    .slice(0, item.index)
    .some(
      ({ shape, text }) => text.includes(name) && (shape === 'code' || says(text, 'add', 'added', 'create', 'created')),
    );
  return isBrought || (await context.companions()).some(({ text }) => text.includes(name));
}

/** A key of front matter, or a term of a manual, lives in documents. The plans beside this one only speak of it. */
async function isInDocuments({ names, codebase, planPath }: Context, name: string): Promise<boolean> {
  const [first = [], ...others] = await Promise.all(name.split(/\W+/).map((word) => names.documentsWith(word)));
  const sets = others.map((files) => new Set(files));
  for (const file of first) {
    const isBesidePlan = planPath !== undefined && folderOf(file) === folderOf(planPath);
    if (!isBesidePlan && sets.every((set) => set.has(file)) && (await textOf(codebase, file))?.includes(name))
      return true;
  }
  return false;
}

/** Code may spell it as an identifier, or join it from a prefix and a variable. */
async function mayBeComposed(context: Context, name: string): Promise<boolean> {
  const words = name.split(/[-:]+/);
  const spellings = [words, words.slice(1)].filter(({ length }) => length > 1).flatMap(spellingsOf);
  await context.codebase.search(spellings, context.signal);
  const holders = await Promise.all(spellings.map((spelling) => context.names.filesWith(spelling)));
  const prefix = name.replace(/[a-z_]+$/, '');
  const joints = await Promise.all(['$', '{', '%', '"', "'", '#{'].map((mark) => findText(context, prefix + mark)));
  return holders.flat().length > 0 || joints.some(Boolean);
}

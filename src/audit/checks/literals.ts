import { textOf } from '../../codebase/codebase';
import { folderOf } from '../../codebase/file-tree';
import { says } from '../../plan/sentences';
import { about, type Check, type Cited, type Draft, inCode, judgeEach, searched } from '../check';
import type { Scene } from '../scene';
import { findText, spellingsOf } from '../symbols/texts';

/** An event, CSS class or attribute that a step replaces, removes or calls existing is somewhere in the code. */
export const literals: Check = {
  run: (scene) =>
    judgeEach(
      scene.cited('literal').filter(({ item, reference }) => !item.done && !reference.mention),
      (cited) => checkLiteral(scene, cited),
    ),
};

async function checkLiteral(scene: Scene, cited: Cited<'literal'>): Promise<Draft | undefined> {
  const { item, reference } = cited;
  const name = reference.text.replace(/^[@.#]/, '');
  const found = await findText(scene, name);
  if (found) {
    const [message, evidence] = [`${found.file} has ${name}.`, [inCode(found.file, found.line)]];
    return { ...about(cited), code: 'name-found', classification: 'correct', summary: 'exists', message, evidence };
  }
  if (/^(?:other-repository|outside)$/.test(scene.replay.filesAround(item)[0]?.form ?? '')) return undefined;
  if (scene.tree.files.some((file) => file.includes(name)) || (await mayBePlanned(scene, cited, name)))
    return undefined;
  if ((await mayBeComposed(scene, name)) || (await isInDocuments(scene, name))) return undefined;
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

async function mayBePlanned(scene: Scene, { item }: Cited<'literal'>, name: string): Promise<boolean> {
  const isBrought = scene.plan.items
    .slice(0, item.index)
    .some(
      ({ shape, text }) => text.includes(name) && (shape === 'code' || says(text, 'add', 'added', 'create', 'created')),
    );
  return isBrought || (await scene.companions()).some(({ text }) => text.includes(name));
}

/** A key of front matter, or a term of a manual, lives in documents. The plans beside this one only speak of it. */
async function isInDocuments({ names, codebase, planPath }: Scene, name: string): Promise<boolean> {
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
async function mayBeComposed(scene: Scene, name: string): Promise<boolean> {
  const words = name.split(/[-:]+/);
  const spellings = [words, words.slice(1)].filter(({ length }) => length > 1).flatMap(spellingsOf);
  await scene.codebase.search(spellings, scene.signal);
  const holders = await Promise.all(spellings.map((spelling) => scene.names.filesWith(spelling)));
  const prefix = name.replace(/[a-z_]+$/, '');
  const joints = await Promise.all(['$', '{', '%', '"', "'", '#{'].map((mark) => findText(scene, prefix + mark)));
  return holders.flat().length > 0 || joints.some(Boolean);
}

import { escapeRegExp } from '../../../base/words';
import { folderOf } from '../../../codebase/file-tree';
import { governing } from '../../../codebase/project/files';
import type { Runner, ScriptFile } from '../../../codebase/project/scripts';
import type { Item } from '../../../plan/item';
import type { Plan } from '../../../plan/plan';
import { brings, isEdit } from '../../../plan/reference';
import { says, sentencesIn } from '../../../plan/sentences';
import { taskOf } from '../../../plan/steps';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { didYouMean, nearestName } from '../../findings/likeness';
import { about, type Check, type Draft, inCode, judgeEach, searched } from '../check';
import { scriptFilesOf, selectedPackages } from './project';
import { broughtBy, workingFolder } from './running';

const RUNNERS: Readonly<Record<Runner, { readonly noun: string; readonly manifest: string }>> = {
  package: { noun: 'package script', manifest: 'package.json' },
  composer: { noun: 'Composer script', manifest: 'composer.json' },
  make: { noun: 'make target', manifest: 'makefile' },
  just: { noun: 'just recipe', manifest: 'justfile' },
};

/** A script, target or recipe exists where the command runs it, or a step adds it in time. */
export const scripts: Check = {
  run: (context) =>
    judgeEach(
      context.cited('script').filter(({ reference }) => !reference.mention),
      (cited) => checkScript(context, cited),
    ),
};

async function checkScript(context: Context, cited: Cited<'script'>): Promise<Draft | undefined> {
  const { text: name, runner, start } = cited.reference;
  const { noun, manifest } = RUNNERS[runner];
  const all = await scriptFilesOf(context, runner);
  const commandBefore = context.plan.text.slice(Math.max(0, start - 9), start);
  // Yarn runs a script with a colon from any package of the workspace.
  const isShared = name.includes(':') && /\byarn (?:run )?$/.test(commandBefore);
  const own = isShared ? undefined : filesMeant(context, cited, all);
  const files = own ?? all;
  const known = files.flatMap((file) => file.scripts);
  const found = known.find((script) => answersTo(script.name, name));
  if (found)
    return {
      ...about(cited),
      code: 'script-found',
      classification: 'correct',
      summary: 'exists',
      message: `${found.file} has the ${noun} ${name}.`,
      evidence: [inCode(found.file, found.line)],
    };
  if (!files.length || files.some(({ isOpen }) => isOpen) || mayRunElsewhere(context, cited, all)) return undefined;
  const adders = context.remember(`adders ${name}`, () => [
    ...addersOf(context.plan, name),
    ...promisersOf(context, manifest, name),
  ]);
  if ((await context.companions()).some(({ text, plan }) => text.includes(name) && addersOf(plan(), name).length))
    return undefined;
  if (adders.length) return broughtBy(context, cited, adders);
  const bringsManifest = context.remember(`manifest ${runner}`, () =>
    context.replay.targets.some(
      ({ path, matches, reference }) => path.toLowerCase().endsWith(manifest) && !matches.length && brings(reference),
    ),
  );
  // Yarn and Bun also run a dependency's program by this form, and a target may be made of variables.
  const mayBeProgram = !name.includes(':') && /\b(?:yarn|bun) run $/.test(commandBefore);
  const meant =
    nearestName(
      name,
      known.map((script) => script.name),
    ) ?? known.findLast((script) => name.startsWith(`${script.name}:`))?.name;
  // A folder on the author's machine may be another checkout.
  const { folders } = cited.reference;
  const mayBeAway =
    folders.some((path) => /^[~/]/.test(path ?? '')) && workingFolder(context, cited.item, folders) === undefined;
  if (!meant && (bringsManifest || mayBeProgram || mayBeAway || known.some((script) => script.name.startsWith('$'))))
    return undefined;
  const nearest = known.find((script) => script.name === meant);
  const place = own?.length === 1 ? own[0]?.file : undefined;
  const elsewhere = all.flatMap((file) => file.scripts).find((script) => script.name === name);
  return {
    ...about(cited),
    code: 'script-not-found',
    classification: 'missing',
    summary: `no such ${noun}`,
    message: `${place ? `${place} has` : 'There is'} no ${noun} ${name}, and no step adds it.${elsewhere ? ` ${elsewhere.file} has one.` : didYouMean(meant)}`,
    evidence: [
      place ? inCode(place) : searched(`${name} in every ${manifest}`),
      ...(nearest ? [inCode(nearest.file, nearest.line)] : []),
    ],
    fix: meant ? { at: cited.reference, newText: meant, certain: false } : undefined,
  };
}

/**
 * The files whose scripts a command can run. Undefined where it may be any: a command that names no folder is often
 * meant for the one that the plan is about.
 */
function filesMeant(
  context: Context,
  { item, reference: { folders, workspace, runner } }: Cited<'script'>,
  all: readonly ScriptFile[],
): readonly ScriptFile[] | undefined {
  if (workspace) return selectedPackages(all, workspace);
  const folder = workingFolder(context, item, folders);
  // A folder that is not there has scripts of its own, but one on the author's machine may be this repository.
  if (folder === undefined)
    return folders.every((path) => path && /^(?:[\w.]|\/tmp\/)(?!:)/.test(path)) ? [] : undefined;
  const nearest = folder ? governing(all, folder) : undefined;
  const isOwn = nearest && (runner !== 'make' || folderOf(nearest.file) === folder) && !nearest.includes;
  return isOwn ? all.filter(({ file }) => folderOf(file) === folderOf(nearest.file)) : undefined;
}

/** In a plan that spans repositories, a script is the other's where its task is, or where this one has none of that sort. */
function mayRunElsewhere({ replay }: Context, { item }: Cited<'script'>, all: readonly ScriptFile[]): boolean {
  const near = all.some(({ scripts }) => scripts.length) ? replay.filesAround(item) : replay.targets;
  return near.some(({ form }) => form === 'other-repository');
}

/** A make rule may be a pattern, such as `test-%`. */
function answersTo(rule: string, name: string): boolean {
  const [head = '', tail] = rule.split('%');
  return tail === undefined ? rule === name : rule !== '%' && name.startsWith(head) && name.endsWith(tail);
}

/** A task that edits the manifest, and that speaks of the script other than to run it, brings it. */
function promisersOf({ plan, replay }: Context, manifest: string, name: string): Item[] {
  const editing = new Set(
    replay.targets
      .filter(({ path, reference }) => path.toLowerCase().endsWith(manifest) && isEdit(reference) && !reference.mention)
      .flatMap(({ item }) => taskOf(plan, item) ?? []),
  );
  const speaksOf = ({ text, references }: Item): boolean =>
    references.some((one) => one.kind === 'script' && one.text === name) &&
    says(text.replace(/`[^`]*`/g, ' '), 'add', 'added', 'create', 'created') &&
    !says(text.replace(/`[^`]*`/g, ' '), 'run');
  return [...editing].flatMap(({ items }) => items.filter((item) => item.shape !== 'code' && speaksOf(item)));
}

function addersOf(plan: Plan, name: string): Item[] {
  const defines = new RegExp(
    `"${escapeRegExp(name)}"\\s*:|^\\s*@?${escapeRegExp(name)}(?: [\\w =*+"']*)?:(?!\\w)`,
    'm',
  );
  const adds = (sentence: string): boolean =>
    sentence.includes(name) &&
    /\b(?:scripts?|targets?|recipes?|package\.json|makefile|justfile)\b|スクリプト|脚本/i.test(sentence) &&
    says(sentence, 'add', 'added', 'create', 'created', 'rename');
  return plan.items.filter(
    ({ text, shape }) =>
      text.includes(name) && (defines.test(text) || (shape !== 'code' && sentencesIn(text).some(adds))),
  );
}

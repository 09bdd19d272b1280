import { unique } from '../../base/collections';
import { languageOf } from '../../base/languages';
import { folderOf } from '../../codebase/file-tree';
import { indentationAt } from '../../overlay/mapped-text';
import { brings } from '../../plan/reference';
import type { Case } from './case';
import { isSlip } from './members';

const MANY_LACKING = 3;

/** Whether the plan brings what an import means, by other means than code that the overlay has. */
export async function isModulePromised({ context, unshown, problem: { name, file, detail } }: Case): Promise<boolean> {
  // An alias that nothing defines is lacking even where its file is brought.
  if (detail) return definesAlias(context.plan.text, name);
  if (languageOf(file) === 'c-sharp' && bringsNamespace(context, name)) return true;
  const stem =
    name
      .replace(/\.[cm]?[jt]sx?$/, '')
      .split(/[/.\\]|::/)
      .at(-1) ?? name;
  return unshown.creates(name) || (await context.companions()).some(({ text }) => text.includes(stem));
}

/**
 * A module that the plan writes and shows only in part is not known in full. The signs are a gap between the declarations
 * of a new one, or many names that it lacks. A slip from a name that it has is still one.
 */
export function isModuleShownInPart({ context, run: { overlay, problems }, unshown, problem }: Case): boolean {
  const { kind, name, names = [], definition } = problem;
  if (kind !== 'not-exported' || !definition || isSlip(name, names)) return false;
  const { file } = definition;
  const isNew = !context.tree.hasFile(file);
  const blocks = [...overlay.outcomes.values()].filter((outcome) => outcome.file === file && !outcome.isQuote);
  if (isNew && blocks.some(({ pieces }) => pieces?.elisions.some((at) => !indentationAt(pieces.text, at)))) return true;
  const lacking = problems.filter((other) => other.kind === kind && other.definition?.file === file);
  return (isNew || unshown.edits(file)) && unique(lacking.map((other) => other.name)).length >= MANY_LACKING;
}

/** The overlay has no edit of a JSON file, nor what a command sets up. */
function definesAlias(text: string, specifier: string): boolean {
  return (
    (text.includes(`"${specifier.split('/')[0]}/*"`) && /"paths"/.test(text)) ||
    /\b(?:add|set up|configure|define)\b[^.\n]*\balias|\bshadcn\S* init\b/i.test(text)
  );
}

/** Another language of .NET declares it, or a generator does for the files of a new folder. */
function bringsNamespace({ plan, replay }: Case['context'], name: string): boolean {
  return (
    plan.text.match(/(?<=^\s*namespace )[\w.]+/gm)?.includes(name) === true ||
    replay.targets.some(
      ({ path, reference }) =>
        brings(reference) && !path.endsWith('.cs') && `.${folderOf(path).replaceAll('/', '.')}`.endsWith(`.${name}`),
    )
  );
}

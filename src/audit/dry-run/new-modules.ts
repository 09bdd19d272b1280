import { languageOf } from '../../base/languages';
import { folderOf } from '../../codebase/file-tree';
import { brings } from '../../plan/reference';
import type { Case } from './case';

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

import { languageOf } from '../../../base/languages';
import { nameOf } from '../../../codebase/file-tree';
import type { Checkout } from '../../../codebase/source';
import { isEdit } from '../../../plan/reference';
import type { Context } from '../../context/context';
import { about, type Check, type Draft, searched } from '../check';

const UNVERIFIED = { code: 'not-checked-out', classification: 'unsupported', summary: 'not checked out' } as const;
/** The findings that rest on a name being nowhere in the code. */
const ABSENT_NAME = /^(?:(?:symbol|member|script)-not-found|symbol-deleted|edit-done)$/;
const MANIFEST = /^(?:package\.json|(?:gnu)?makefile)$/i;

/** A step that edits what a sparse checkout or an absent submodule leaves out cannot be verified. */
export const notCheckedOut: Check = {
  async run({ codebase, replay }) {
    const checkout = await codebase.checkout();
    return replay.targets.flatMap((target) => {
      const { reference, item, path } = target;
      const isStep = isEdit(reference) && reference.force !== 'named' && !reference.mention && !item.done;
      const gap = isStep && target.form === 'file' ? gapAt(checkout, path) : undefined;
      return gap ? [{ ...about(target), ...unverified(path, gap) }] : [];
    });
  },
};

/** A name that was not found may be in the code that is not on disk. Such a finding says that it cannot tell. */
export async function allowForGaps(context: Context, drafts: readonly Draft[]): Promise<readonly Draft[]> {
  const checkout = await context.codebase.checkout();
  const { sparse, absentSubmodules } = checkout;
  if (!sparse.size && !absentSubmodules.length) return drafts;
  const [inCode, inManifests] = [
    [...sparse].find(languageOf) ?? absentSubmodules[0],
    [...sparse].find((path) => MANIFEST.test(nameOf(path))),
  ].map((path) => path && gapAt(checkout, path));

  function gapBehind({ code, item, target }: Draft): string | undefined {
    if (code === 'import-not-found') {
      const folder = absentSubmodules.find((path) => target.split(/[/.:]+/).includes(nameOf(path)));
      return folder && gapAt(checkout, folder);
    }
    if (!ABSENT_NAME.test(code)) return undefined;
    if (code === 'script-not-found') return inManifests;
    // Where the step's own file is on disk, the name is known not to be where the plan puts it.
    const [file] = context.replay.filesAround(item);
    return file && (file.item === item || code === 'edit-done')
      ? gapAt(checkout, file.path)
      : ((file && gapAt(checkout, file.path)) ?? inCode);
  }

  return drafts.map((draft) => {
    const gap = gapBehind(draft);
    return gap ? { item: draft.item, at: draft.at, target: draft.target, ...unverified(draft.target, gap) } : draft;
  });
}

/** Why a path is not on disk, in words that can follow a colon. */
function gapAt({ sparse, absentSubmodules }: Checkout, path: string): string | undefined {
  if (sparse.has(path)) return `the sparse checkout leaves out ${path}`;
  const submodule = absentSubmodules.find((folder) => `${path}/`.startsWith(`${folder}/`));
  return submodule && `the submodule ${submodule} is not checked out`;
}

function unverified(target: string, gap: string): Omit<Draft, 'item' | 'at' | 'target'> {
  return {
    ...UNVERIFIED,
    message: `${target} cannot be verified: ${gap}.`,
    evidence: [searched('Only files that are checked out are read')],
  };
}

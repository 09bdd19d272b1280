import { languageOf } from '../../base/languages';
import { namesFile } from '../../plan/path-syntax';
import { about, type Check, searched } from '../check';
import type { Target } from '../replay';

/** A step that edits code outside the workspace cannot be verified. Reading there, or a tool's own files, claim nothing. */
export const outsidePaths: Check = {
  run: ({ replay, codebase }) => replay.targets.filter(isOutsideEdit).map((target) => ({
    ...about(target),
    code: 'outside-workspace',
    classification: 'unsupported',
    summary: 'outside the workspace',
    message: `${target.path} is outside the workspace, so this edit cannot be verified.`,
    evidence: [searched(`Only files in ${codebase.root} are read`)],
  })),
};

function isOutsideEdit({ form, path, item, reference: { intent, force, mention } }: Target): boolean {
  if (form !== 'outside' || mention || item.done || intent === 'use' || intent === 'touch' || !namesFile(path) || /^\/(?:tmp|var|dev)\//.test(path)) return false;
  return force === 'label' || (force === 'sentence' && languageOf(path) !== undefined && !path.startsWith('~/.') && path.split('/').length > 2);
}

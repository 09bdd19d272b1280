import { forbids } from '../../audit/checks/plan/constraints';
import type { Target } from '../../audit/context/replay';
import { isUnder } from '../../codebase/file-tree';
import { isEdit } from '../../plan/reference';
import { taskOf } from '../../plan/steps';
import type { Context } from '../context';
import type { Observation } from '../observation';
import type { FileState } from '../work';

/** Nothing that the plan rules out has changed. A file that a step edits is the audit's to report. */
export function checkRuledOut({ plan, replay, work, fileOf, planPath }: Context): Observation[] {
  const edited = new Set(replay.targets.filter(({ reference }) => isEdit(reference) && !reference.mention).map(fileOf));
  const breaks = (rule: Target, file: FileState): boolean => {
    const { intent, mention } = rule.reference;
    const path = file.from ?? file.path;
    const isAbout =
      rule.form === 'folder'
        ? rule.matches.length === 1 && isUnder(path, rule.path)
        : rule.form === 'glob'
          ? rule.matches.includes(path)
          : rule.path === path;
    const deed = { added: 'create', deleted: 'delete', renamed: 'rename' }[file.change as string];
    return isAbout && (intent === 'modify' || mention === 'out-of-scope' || intent === deed);
  };
  const rules = replay.targets.filter((target) => target.reference.mention && forbids(target));
  return work.changed
    .filter((file) => !edited.has(file) && file.path !== planPath)
    .flatMap((file): Observation | [] => {
      const rule = rules.find((one) => breaks(one, file) && (one.form === 'file' || !taskOf(plan, one.item)));
      return rule
        ? {
            item: rule.item,
            at: rule.reference,
            result: 'ruled-out',
            target: file.path,
            file,
            message: `${file.path} was ${file.change}, which the plan rules out.`,
          }
        : [];
    });
}

import { isTestCode } from '../../codebase/project/tests';
import { literalsOf } from '../../plan/asks';
import type { Step } from '../../plan/steps';
import type { Context } from '../context';
import { freshIn } from '../located';
import { inNewLines } from '../new-lines';
import type { Observation } from '../observation';
import { isChanged } from '../work';
import { givesUp } from './bodies';

const SHORTEST_LITERAL = 4;

/** For a step that gives no code and no edit: the files that it names changed, or new lines hold what it quotes. */
export function signsOfWork({ replay, fileOf, worked, work, planPath }: Context, step: Step): Observation[] {
  if (!work.hasStart) return [];
  return step.items.flatMap((item) => {
    const files = (item.shape === 'code' ? [] : replay.targetsIn(item)).flatMap((target): Observation | [] => {
      const file = fileOf(target);
      return file &&
        isChanged(file) &&
        file.path !== planPath &&
        !/negated|out-of-scope/.test(target.reference.mention ?? '')
        ? {
            item,
            at: target.reference,
            result: 'changed',
            target: file.path,
            file,
            message: `${file.path} was ${file.change}.`,
          }
        : [];
    });
    const literals = literalsOf(item).flatMap((literal): Observation | [] => {
      const { text } = literal;
      const seen =
        text.length >= SHORTEST_LITERAL &&
        inNewLines(
          worked.filter(({ before }) => !before?.text.includes(text)),
          text,
        );
      return seen
        ? {
            item,
            at: literal,
            result: 'changed',
            target: text,
            ...seen,
            message: `${text} is in new lines of ${seen.file.path}.`,
          }
        : [];
    });
    return [...files, ...literals];
  });
}

/** A new function in a planned file is no stub, whether the plan names it or not. */
export function checkStubs(ofFiles: readonly Observation[], others: readonly Observation[]): Observation[] {
  const judged = new Set(others.map(({ built }) => built));
  const firsts = ofFiles.filter(({ file }, index) => ofFiles.findIndex((other) => other.file === file) === index);
  return firsts.flatMap(({ item, at, file }) => {
    if (
      !file?.after ||
      !isChanged(file) ||
      isTestCode(file.path) ||
      !/todo|implemented|Unsupported|NotSupported/i.test(file.after.text)
    )
      return [];
    return freshIn(file)
      .filter((one) => one.declared.kind === 'function' && !judged.has(one.declared) && givesUp(one))
      .map(({ declared }): Observation => ({
        item,
        at,
        file,
        built: declared,
        target: declared.name,
        result: 'function-unfinished',
        message: `${declared.name} in ${file.path} only says that it is not implemented.`,
      }));
  });
}

import { groupBy, unique, uniqueBy } from '../../base/collections';
import { positionAt } from '../../base/text-edit';
import { listed, plural } from '../../base/words';
import { isScratch } from '../../overlay/apply-code';
import { type Outcome, plannedSpans } from '../../overlay/overlay';
import type { CodeEdit } from '../../plan/edit';
import type { Problem } from '../../semantics/semantics';
import { type Draft, judgeEach, notChecked } from '../checks/check';
import type { Context } from '../context/context';
import { evidenceOf } from './definition';
import type { DryRun, Planned } from './dry-run';

const MOST_DEFINITIONS = 5;
const MOST_NAMES = 12;

/** What the project should have had an answer for. */
function isLookedUp({ kind }: Problem): boolean {
  return !/^(?:external-module|unresolved-member|unused|redeclared|refused)$/.test(kind);
}

/** For each block of new code, how much of it was looked up, or why none was. */
export function coverageOf({ plan }: Context, run: DryRun, faults: readonly Planned<Problem>[]): Promise<Draft[]> {
  const { overlay, resolved, problems, skipped } = run;
  const usesIn = groupBy(resolved, ({ placement }) => placement.edit.item);
  const keyOf = ({ placement, name }: Planned<Problem>): string => `${placement.edit.item.index} ${name}`;
  const faulty = new Set(faults.map(keyOf));
  const unknownIn = groupBy(
    problems.filter((problem) => !faulty.has(keyOf(problem)) && isLookedUp(problem)),
    ({ placement }) => placement.edit.item,
  );
  const blamed = new Set(faults.map(({ placement }) => placement.edit.item));
  const standing = new Set(
    [...overlay.files.values()]
      .flatMap((content) => (content ? plannedSpans(content) : []))
      .map(({ placement }) => placement.edit),
  );
  const blocks = groupBy(
    [...overlay.outcomes].filter(([edit]) => edit.code),
    ([edit]) => edit.item,
  );

  function whyLeft([edit, { file }]: readonly [CodeEdit, Outcome]): string | undefined {
    return overlay.unapplied.get(edit) ?? skipped.find((one) => one.file === file)?.reason;
  }

  function whyNot([edit, outcome]: readonly [CodeEdit, Outcome]): string {
    const { pieces } = outcome;
    const reason = whyLeft([edit, outcome]);
    if (reason) return reason;
    if (outcome.isQuote) return 'it shows the code as it is today';
    if (!pieces) return 'its language is not known';
    if (standing.has(edit)) return 'nothing in it could be looked up in the project';
    if (pieces.unparsed.length) return 'it could not be parsed';
    return pieces.pieces.length ? 'it has no place in the code as the plan leaves it' : 'it holds no code';
  }

  return judgeEach([...blocks], async ([item, outcomes]): Promise<Draft | undefined> => {
    const uses = usesIn.get(item) ?? [];
    const file = uses[0]?.file ?? outcomes[0]?.[1].file ?? '';
    const unknown = unique((unknownIn.get(item) ?? []).map(({ name }) => name));
    const unresolved = unknown.length ? ` Not resolved: ${listed(unknown, MOST_NAMES)}.` : '';
    const common = {
      item,
      at: { start: item.start, end: item.start },
      target: isScratch(file) ? '' : file,
      classification: 'correct',
    } as const;
    if (!uses.length) {
      const message = `This code was not checked: ${unique(outcomes.map(whyNot)).join(', and ')}.${unresolved}`;
      return blamed.has(item) ? undefined : notChecked(common, message);
    }
    const definitions = uniqueBy(
      uses.map(({ definition }) => definition),
      ({ file: own, at }) => `${own} ${at}`,
    );
    const lines = outcomes.flatMap(([edit, { pieces }]) =>
      (standing.has(edit) && !edit.old ? (pieces?.unparsed ?? []) : []).map(({ start }) =>
        String(positionAt(plan.lineStarts, edit.at.start + start).line),
      ),
    );
    const unparsed = lines.length
      ? ` The code at line ${listed(lines, MOST_NAMES)} could not be parsed, and was not checked.`
      : '';
    const reasons = unique(outcomes.flatMap((one) => whyLeft(one) ?? []));
    const left = reasons.length ? ` Part of it was not checked: ${reasons.join(', and ')}.` : '';
    const evidence = await Promise.all(
      definitions.slice(0, MOST_DEFINITIONS).map((one) => evidenceOf(plan, overlay, one)),
    );
    return {
      ...common,
      code: 'code-checked',
      partial: Boolean(unparsed || left || unresolved),
      summary: unparsed || left ? 'partly checked' : 'dry run',
      message: `${isScratch(file) ? 'Taken by itself' : `Applied to ${file}`}, this code was checked against ${plural(definitions.length, 'declaration')}.${unparsed}${left}${unresolved}`,
      evidence: evidence.flat(),
    };
  });
}

import { unique } from '../../base/collections';
import { plural } from '../../base/words';
import type { Model, ModelDocument } from '../../models/model';
import { CHARACTERS_PER_TOKEN } from '../../models/prompt';
import { NOT_CHECKED } from '../checks/check';
import { alarmsOf } from '../decision';
import type { Report, ReportItem } from '../report';
import { type CodeQuery, relevantCode } from './relevant-code';

const MOST_UNCHECKED = 80;
/** The code handed over, against the length of the plan. A short plan still gets `LEAST_CODE` characters. */
const CODE_PER_PLAN = 2;
const LEAST_CODE = 6000;
/** Of a conversation's room, what a plan and its code may take. */
const DOCUMENTS_SHARE = 0.75;

/** How much code to hand over, in characters: `perPlan` times the plan's length, where the model has the room. */
export function codeBudget(planLength: number, model: Pick<Model, 'tokenBudget'>, perPlan = CODE_PER_PLAN): number {
  const room = model.tokenBudget * CHARACTERS_PER_TOKEN * DOCUMENTS_SHARE - planLength;
  return Math.max(0, Math.min(room, Math.max(LEAST_CODE, perPlan * planLength)));
}

/** What any model gets about a plan besides its text: the code that it rests on, the audit's findings, and what the audit could not check. */
export async function evidenceDocuments(query: CodeQuery): Promise<ModelDocument[]> {
  const { report, items } = query;
  const [first = 0, last = 0] = [items[0]?.line, items.at(-1)?.endLine];
  const own = report.items.filter(({ line }) => first <= line && line <= last);
  const code = (await relevantCode(query)).map(({ file, lines, text }) => ({
    label: `${file}, of ${plural(lines, 'line')}`,
    text,
  }));
  const alarms = alarmsOf({ items: own }).map(({ line, message }) => `Line ${line}: ${message}`);
  const unchecked = own.flatMap(uncheckedIn).slice(0, MOST_UNCHECKED);
  return [
    ...code,
    ...(alarms.length ? [{ label: 'What the audit has found', text: alarms.join('\n') }] : []),
    ...(unchecked.length ? [{ label: 'What the audit could not look up', text: unchecked.join('\n') }] : []),
  ];
}

function uncheckedIn({ line, done, mentions, findings }: ReportItem): string[] {
  const isBlock = findings.some(({ code }) => code === NOT_CHECKED);
  const parts = unique([...(isBlock ? ['the code block'] : []), ...mentions.map((text) => text.slice(0, 60))]);
  return parts.length && !done ? [`Line ${line}: ${parts.join(', ')}`] : [];
}

/** The open items in which nothing was looked up, though they say something about the code. */
export function uncheckedClaims(report: Report): ReportItem[] {
  return report.items.filter(
    ({ checked, done, shape, kind, mentions, findings }) =>
      !checked && !done && shape !== 'heading' && (kind === 'assumption' || mentions.length > 0 || findings.length > 0),
  );
}

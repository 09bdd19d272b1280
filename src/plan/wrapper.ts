import { MARKDOWN_TAG, markersIn } from './fences';
import type { PlanForm } from './plan';

/** A fence around a whole plan, as a chat gives it. Lines are zero-based; `close` is past the end where it never closes. */
export interface Wrapper {
  readonly open: number;
  readonly close: number;
  readonly form: PlanForm;
}

const TAG = /^ {0,3}(?:`{3,}|~{3,})[ \t]*(\w*)[ \t]*$/;
const STEP = /^[ \t]*(?:[-*+•]|\d{1,9}[.)]|(?:Step|Task|Phase) \d+[:.])[ \t]/;
const HEADING = /^#{1,6} /;
const STEPS_KEY = /^[ \t{]*"?(?:steps|tasks|todos|phases|plan)"?[ \t]*:/i;
const FILE = /\w\.[a-z]{1,8}\b/i;
const DOCUMENT = /\.(?:md[xc]?|markdown|rst|txt)\b|\b(?:readme|changelog|docs?|documentation|template)\b/i;
const PLAN_FILE = /[\w./-]{0,200}plan[\w./-]{0,200}\.\w+/gi;
/** A chat says little before the plan. */
const LONGEST_LEAD = 40;

/** The first fence, where it holds the plan itself and not the content of a file that the plan writes. */
export function findWrapper(lines: readonly string[]): Wrapper | undefined {
  const open = lines.slice(0, LONGEST_LEAD).findIndex((line) => /```|~~~/.test(line));
  const tag = TAG.exec(lines[open] ?? '')?.[1]?.toLowerCase();
  if (tag === undefined) return undefined;
  const lead = lines.slice(0, open);
  if (lead.some((line) => STEP.test(line)) || lead.filter((line) => HEADING.test(line)).length > 1) return undefined;
  const isOfFile = (MARKDOWN_TAG.test(tag) ? DOCUMENT : FILE).test(lead.join('\n').slice(-2000).replace(PLAN_FILE, ''));
  if (isOfFile) return undefined;

  const close = closingLine(lines, open);
  const [inside, after] = [lines.slice(open + 1, close), lines.slice(close + 1)];
  if (after.some((line) => STEP.test(line) || HEADING.test(line)) && after.length > inside.length) return undefined;
  const form = formOf(tag, inside);
  return form && { open, close, form };
}

/** The fences inside come in pairs, so the wrapper ends at the first bare marker that opens no pair. */
function closingLine(lines: readonly string[], open: number): number {
  const [own, ...later] = markersIn(lines).filter(({ line }) => line >= open);
  const alike = later.filter(({ mark }) => mark === own?.mark);
  for (let at = 0; at < alike.length; at += alike[at + 1]?.isBare ? 2 : 1) {
    const marker = alike[at];
    if (marker?.isBare && !alike[at + 1]?.isBare) return marker.line;
  }
  return lines.length;
}

function formOf(tag: string, inside: readonly string[]): PlanForm | undefined {
  if (MARKDOWN_TAG.test(tag)) return 'markdown';
  if (/^(?:json|ya?ml)$/.test(tag)) {
    if (!inside.some((line) => STEPS_KEY.test(line))) return undefined;
    return tag === 'json' ? 'json' : 'yaml';
  }
  return /^(?:|text|txt|plaintext|plan)$/.test(tag) && inside.some((line) => STEP.test(line)) ? 'markdown' : undefined;
}

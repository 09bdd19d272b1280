import { unique } from '../base/collections';
import { readDoneWhen } from './commands';
import { isClosing, type LayerMap, LAYERS } from './layers';
import { layerName, type Passage, type Phase, type Task, UNNUMBERED } from './spec';
import { flatten, leavesWorkspace, pathsIn, proseOf } from './wording';

/** Why a phase fails a box. Without a passage, it is about the heading. */
export interface Objection {
  readonly reason: string;
  readonly at?: Passage;
}

export interface PhaseContext {
  readonly layers: LayerMap;
  /** It is the SPEC's last phase. */
  readonly isFinal: boolean;
  /** No hardening or close-out phase follows it. */
  readonly isLastClosing: boolean;
}

type Box = (phase: Phase, context: PhaseContext) => Objection[];

export function isHardeningTitle(title: string): boolean {
  return /^hardening (?:&|&amp;) pr(?: \([^()]*\))?$/i.test(title);
}

function hasRun({ tasks }: Phase): boolean {
  return tasks.length > 0 && tasks.every((task) => task.ticked);
}

export function closes(phase: Phase): boolean {
  return phase.layer ? isClosing(phase.layer) : isHardeningTitle(phase.title);
}

function eachTask(phase: Phase, reasonOf: (words: string, task: Task) => string | undefined): Objection[] {
  return phase.tasks.flatMap((task, index) => {
    const reason = reasonOf(proseOf(task.text), task);
    return reason ? [{ reason: `task ${index + 1} ${reason}`, at: task }] : [];
  });
}

/** The last pattern's match, where each pattern matches after the one before. One pass, unlike `a.*b.*c`. */
function inOrder(text: string, ...patterns: RegExp[]): RegExpExecArray | undefined {
  let found: RegExpExecArray | undefined;
  for (const pattern of patterns) {
    found = pattern.exec(found ? found.input.slice(found.index + found[0].length) : text) ?? undefined;
    if (!found) break;
  }
  return found;
}

export const JOINER = /(?<=[^\s+]) ?[+,&/] ?(?=[^\s+])|(?<= )[+&/](?= )|,|(?<![\p{L}\p{N}-])and(?![\p{L}\p{N}-])/iu;

const oneDeliverable: Box = ({ id, title }) => {
  if (id === UNNUMBERED) return [{ reason: 'the heading has no phase number; expected "P<n> — <title>"' }];
  if (!title) return [{ reason: 'the phase has no title' }];
  const joiner = isHardeningTitle(title)
    ? undefined
    : JOINER.exec(proseOf(title).replace(/(?<=\d),(?=\d{3})/g, ''))?.[0].trim();
  return joiner ? [{ reason: `the title joins deliverables with "${joiner}"; give each its own phase` }] : [];
};

const oneLayer: Box = (phase, { layers }) => {
  const { layer, layerField } = phase;
  if (!layerField) return [{ reason: `no "Layer:" line; expected one of ${LAYERS.join(', ')}` }];
  if (!layer)
    return [
      { reason: `"${flatten(layerName(layerField), 60)}" is not exactly one of ${LAYERS.join(', ')}`, at: layerField },
    ];
  return eachTask(phase, (_, task) => {
    const path = pathsIn(task.text).find((candidate) => !leavesWorkspace(candidate));
    const place = path && layers(path);
    return place && !place.fits.includes(layer)
      ? `works on ${flatten(path, 160)}, which belongs to ${place.layer}, not ${layer}`
      : undefined;
  });
};

const fewTasks: Box = (phase, { isFinal }) => {
  const most = isFinal && closes(phase) ? 10 : 8;
  if (hasRun(phase) || (phase.tasks.length > 0 && phase.tasks.length <= most)) return [];
  return [{ reason: `${phase.tasks.length || 'no'} checkbox tasks; expected 1 to ${most}` }];
};

const smallTasks: Box = (phase) =>
  eachTask(phase, (words, task) => {
    if ((words.match(/→|->/g)?.length ?? 0) >= 2) return 'chains steps with two arrows';
    const cases = Math.max(
      task.bullets,
      unique(words.match(/(?<!\w)\(?(?:\d|[a-h])\)(?= )/g) ?? []).length,
      longestList(words),
    );
    if (cases > 3) return `lists ${cases} cases; expected at most 3`;
    const created = newFiles(task.text);
    return created > 1 ? `creates ${created} files; expected at most 1` : undefined;
  });

/** Commas also divide clauses, so only short items make a list. Cited ids, as in "(F1, F2; AC-3)", are not cases. */
function longestList(words: string): number {
  let longest = 0;
  for (const sentence of words.replace(/[,;] (?:and )?[A-Z]{1,4}-?\d[\d-]{0,12}\b/g, '').split(/[.:—()](?: |$)|\(/)) {
    const pieces = sentence.split(/[,;] (?:and )?/);
    let run = 1;
    for (const [index, piece] of pieces.slice(1).entries()) {
      const [item = '', last] = piece.split(' and ', 2);
      const isShort = item.split(' ').length <= 4;
      const ends = last !== undefined || !isShort || index === pieces.length - 2;
      run += 1;
      longest = Math.max(longest, run + Number(last !== undefined && isShort));
      if (ends) run = 1;
    }
  }
  return longest;
}

/** The files that directly follow "create" or "new file", and those marked "(new)". */
function newFiles(task: string): number {
  const created = task
    .split(/\b(?:creat(?:e|es|ing)|scaffold|new (?:files?|modules?))\b/i)
    .slice(1)
    .flatMap((rest) =>
      pathsIn(
        rest.split(
          /[.;] |\s(?:from|in|for|to|that|which|with|by|using|like|then|under|beside|and (?=[a-z]+ ))\b/i,
          1,
        )[0] ?? '',
      ),
    );
  const marked = task
    .split(/\(new\)/i)
    .slice(0, -1)
    .flatMap((before) => pathsIn(before).slice(-1));
  return unique([...created, ...marked]).filter((path) => !path.endsWith('/')).length;
}

const noOpenDecision: Box = (phase) =>
  eachTask(phase, (words) => {
    const word = /(?<![\p{L}\p{N}_.-])(?:decide|choose|or)(?![\p{L}\p{N}_-]|\.\w)/iu.exec(words)?.[0];
    if (word) return `leaves a decision open: "${word}"`;
    const change = inOrder(words, /\bif\b/i, /\bthen\b/i, /\b(?:add|remove|move|split|merge|defer)\b/i)?.[0];
    return change && `leaves a decision open: "if … then … ${change}"`;
  });

function movedTo(words: string, own: number): string | undefined {
  const verb =
    /\b(?:mov(?:e[sd]?|ing)|defer(?:s|red|ring)?|postpon(?:e[sd]?|ing)|push(?:es|ed)?|leaves?|left|carr(?:y|ied))\b/i;
  const target = new RegExp(`\\b(?:to|into|until|for) (?:phase )?(P(?!0*${own}\\b)\\d+)\\b(?! latency)`, 'i');
  return words
    .split('. ')
    .map((sentence) => inOrder(sentence, verb, target)?.[1])
    .find(Boolean);
}

const nothingDeferred: Box = (phase) =>
  [...phase.tasks, ...phase.prose].flatMap((passage, index) => {
    const target = movedTo(proseOf(passage.text), phase.number);
    return target
      ? [
          {
            reason: `${index < phase.tasks.length ? `task ${index + 1}` : 'the phase'} hands work to ${flatten(target, 20)}`,
            at: passage,
          },
        ]
      : [];
  });

const noHandWork: Box = (phase, { isLastClosing }) =>
  hasRun(phase)
    ? []
    : eachTask(phase, (words, task) => {
        const byHand = closes(phase)
          ? undefined
          : /(?<![\w/])(?:manual(?:ly)?|ask the user)(?![\w/]|\.\w)/i.exec(words)?.[0];
        if (byHand) return `needs a person ("${byHand}"), which only a hardening or close-out phase may`;
        return /\bgh pr\b/.test(task.text) && !isLastClosing
          ? 'uses "gh pr", which only the last hardening or close-out phase may'
          : undefined;
      });

const checkable: Box = ({ doneWhen }) => {
  if (!doneWhen) return [{ reason: 'no "Done-when:" line; expected a command in backticks and its outcome' }];
  const { command, hasOutcome } = readDoneWhen(doneWhen.text);
  if (!command) return [{ reason: '"Done-when:" has no command in backticks', at: doneWhen }];
  return hasOutcome ? [] : [{ reason: '"Done-when:" gives no expected outcome, such as "→ exit 0"', at: doneWhen }];
};

/** Box n is at index n - 1. */
export const BOXES: readonly Box[] = [
  oneDeliverable,
  oneLayer,
  fewTasks,
  smallTasks,
  noOpenDecision,
  nothingDeferred,
  noHandWork,
  checkable,
];

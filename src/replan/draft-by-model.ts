import * as z from 'zod';
import { unique } from '../base/collections';
import { redact } from '../base/redact';
import type { RunOptions } from '../base/run';
import { type Codebase, textOf } from '../codebase/codebase';
import { type Model, type ModelDocument, ModelError } from '../models/model';
import type { Check } from './checks';
import type { RoutedFinding } from './cited-files';
import { type Draft, objectionsTo } from './draft';
import { type LayerMap, LAYERS } from './layers';
import type { Routing } from './router';
import { flatten, pathsIn } from './wording';

export interface ModelDrafting extends RunOptions {
  readonly model: Model;
  readonly codebase: Codebase;
  readonly routing: Routing;
  readonly specText: string;
  readonly layers: LayerMap;
  readonly checks: readonly Check[];
}

export interface ModelDrafts {
  /** Only findings whose phases all passed. */
  readonly drafts: ReadonlyMap<string, readonly Draft[]>;
  readonly notes: readonly string[];
  /** Work that the model noticed and that no finding asks for. */
  readonly needs: readonly string[];
}

const ATTEMPTS = 3;
const CHARACTERS_PER_FILE = 24_000;
const CHARACTERS_OF_FILES = 120_000;

const line = z.string().max(1000);
const schema = z.object({
  phases: z
    .array(
      z.object({
        finding: line,
        title: line,
        layer: z.enum(LAYERS),
        tasks: z.array(line).max(40),
        command: line,
        outcome: line,
      }),
    )
    .max(200),
  uncovered: z.array(z.object({ finding: line, needs: line })).max(50),
  newNeeds: z.array(line).max(50),
});

const INSTRUCTIONS = `A review found that a plan (the SPEC) was at fault. Write the phases that repair each listed finding: one or more for each, in the
order of execution, with the finding's id in "finding". Plan only what a finding asks for, from the documents alone.
Where a phase needs facts that the documents do not hold, say which under "uncovered". Put any other work that you notice under "newNeeds", never into
a phase. Write no numbers, checkboxes, finding ids or closing "Hardening & PR" phase; those are added for you.

Every phase must pass this lint:
1. The title names one deliverable, with no "+", ",", "&", "/" or "and".
2. It has one layer, and the first path of each task belongs to that layer. Tests fit any layer. Write paths in backticks.
3. It has one to eight tasks.
4. A task has one deliverable: at most one arrow, three listed cases and one new file.
5. A task leaves nothing open: no "decide", "choose", "or", or "if ... then add/remove/move/split/merge/defer".
6. No work is moved or deferred to another phase.
7. No "manual", "ask the user" or "gh pr".
8. "command" checks the phase, and is one of the listed check commands where one fits. "outcome" is what it must give, such as "exit 0".
No TODO, TBD or other placeholder.`;

/** The model drafts and the lint gates. The model gets no tools, so the read set is all that it sees. */
export async function draftByModel(findings: readonly RoutedFinding[], drafting: ModelDrafting): Promise<ModelDrafts> {
  const { model, layers, routing, checks, signal, progress } = drafting;
  const drafts = new Map<string, readonly Draft[]>();
  const [notes, needs]: [string[], string[]] = [[], []];
  const sources = await readSet(findings, drafting, notes);
  let refused: { id: string; phases: Draft[]; objections: string[] }[] = [];
  let waiting = findings;
  try {
    for (let attempt = 1; attempt <= ATTEMPTS && waiting.length; attempt++) {
      progress?.(attempt === 1 ? `Drafting phases with ${model.name}` : 'Redrafting the phases that the lint refused');
      const rows = waiting.map(({ id, location, axis, severity, classCell, routeCell, files }) => ({
        id,
        location,
        axis,
        severity,
        class: classCell,
        route: routeCell,
        files: files.map((path) => ({ path, layer: layers(path).layer })),
      }));
      const documents = [
        { label: 'Findings', text: JSON.stringify(rows, undefined, 1) },
        { label: 'Check commands', text: unique(checks.map(({ command }) => command)).join('\n') },
        ...sources,
        ...(refused.length
          ? [
              {
                label: 'Your earlier drafts, and why the lint refused them',
                text: JSON.stringify(refused, undefined, 1),
              },
            ]
          : []),
      ];
      const reply = await model.complete({ instructions: INSTRUCTIONS, documents, schema, signal });
      const isAsked = (id: string): boolean => findings.some((finding) => finding.id === id);
      needs.push(
        ...reply.newNeeds,
        ...reply.phases.filter((phase) => !isAsked(phase.finding)).map((phase) => phase.title),
      );
      notes.push(
        ...reply.uncovered.map(
          (gap) => `${flatten(gap.finding, 40)} needs more than the read set covers: ${flatten(gap.needs, 400)}`,
        ),
      );
      refused = waiting.flatMap(({ id }) => {
        const phases = reply.phases
          .filter((phase) => phase.finding === id)
          .map((phase) => ({ ...phase, outcome: phase.outcome.replace(/\.$/, '') }));
        const objections = phases.length ? phases.flatMap((phase) => objectionsTo(phase, layers)) : ['it has no phase'];
        if (!objections.length) drafts.set(id, phases);
        return objections.length ? [{ id, phases, objections }] : [];
      });
      waiting = waiting.filter(({ id }) => !drafts.has(id));
    }
    notes.push(
      ...refused.map(
        ({ id, objections }) =>
          `The model's draft for ${id} was refused (${objections[0]}), so it is drafted from its row.`,
      ),
    );
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    notes.push(
      `The model failed, so ${waiting.map(({ id }) => id).join(', ')} is drafted from the ledger: ${flatten(error.message, 400)}`,
    );
  }
  for (const [id, phases] of drafts) {
    const paths = unique(phases.flatMap(({ tasks }) => tasks.flatMap(pathsIn))).filter(
      (path) => !routing.readSet.includes(path),
    );
    const commands = unique(phases.map(({ command }) => command)).filter(
      (command) => !checks.some((check) => check.command === command),
    );
    if (paths.length)
      notes.push(`${id} needs more than the read set covers: its tasks name ${flatten(paths.join(', '), 400)}.`);
    notes.push(
      ...commands.map(
        (command) => `The model wrote a check for ${id} that the SPEC does not use: ${flatten(command, 400)}`,
      ),
    );
  }
  return { drafts, notes: unique(notes), needs: unique(needs.map((need) => flatten(need, 400)).filter(Boolean)) };
}

/** The SPEC, the acceptance criteria and the cited files. The ledger goes as its plan-owned rows alone. */
async function readSet(
  findings: readonly RoutedFinding[],
  { routing, codebase, specText }: ModelDrafting,
  notes: string[],
): Promise<ModelDocument[]> {
  const paths = unique([routing.acceptance, ...findings.flatMap(({ files }) => files)]).filter(
    (path): path is string => path !== undefined && path !== routing.spec && path !== routing.ledger,
  );
  const room = Math.min(CHARACTERS_PER_FILE, Math.floor(CHARACTERS_OF_FILES / paths.length));
  const documents: ModelDocument[] = [{ label: 'SPEC', text: specText }];
  for (const path of paths) {
    const text = await textOf(codebase, path);
    const label = flatten(path, 160);
    if (text === undefined)
      notes.push(`${label} was not sent to the model: it is ignored by git, or is not readable text.`);
    else if (text.length <= room) documents.push({ label, text: redact(text, { path }) });
    else {
      const location = findings.find(({ files }) => files.includes(path))?.location ?? '';
      const cited = Number(/^[:#]L?(\d{1,7})/.exec(location.slice(location.indexOf(path) + path.length))?.[1] ?? 1);
      const from = Math.max(0, text.split('\n', cited).join('\n').length - Math.floor(room / 2));
      documents.push({
        label: `${label} (the part around line ${cited})`,
        text: redact(text, { path }).slice(from, from + room),
      });
      notes.push(`The model saw only the part of ${label} around line ${cited}.`);
    }
  }
  return documents;
}

import { basename, dirname, join, resolve } from 'node:path';
import type { Question } from '../base/ask';
import { unique } from '../base/collections';
import { PlanproofError } from '../base/errors';
import { leadsOutside, pathWithin } from '../base/paths';
import { redact, type Redacted, type Redactor } from '../base/redact';
import { readTextFile } from '../base/text-file';
import { loadPlanFile } from '../plan/input';
import { askOrLeave } from './ask';
import { type Context, isUrl, readContext } from './context';
import { VALIDATE_LIMITS } from './limits';
import { type Handlers, Refusal } from './machine';
import { claimOutputs, defaultOutputs, digestOf, isSameFile, type Outputs } from './outputs';
import { VALIDATE_QUESTIONS } from './questions';
import { type DroppedStep, droppedSteps } from './read/dropped';
import type { Source } from './read/requirements';
import { redactorOfTexts, type Snapshot, takeSnapshot } from './read/snapshot';
import {
  isThin,
  pathNamed,
  requestFile,
  requestPaths,
  requestQuestion,
  requestsBeside,
  typedRequest,
  USER_PROMPTS,
} from './request';
import type { ReadText, Run } from './run';

type Safe<Text extends Source> = Text & { readonly text: Redacted };

/** What the first stages hand to the later ones. No raw text is among it. */
export interface Intake {
  readonly outputs: Outputs;
  readonly request: readonly Safe<Source>[];
  readonly context: readonly Safe<Context>[];
  readonly redactor: Redactor;
  readonly snapshot: Snapshot;
  readonly dropped: readonly DroppedStep[];
}

type IntakeStage = 'gate' | 'request' | 'context' | 'snapshot' | 'ask-request';

const ELSEWHERE = 'elsewhere';
/** How the reports of a validation, a review and a spar begin. */
const REPORT =
  /^\s*# (?:Audit(?: input)?: .*\s+## (?:Audit Scope|Source Metadata)\s|Plan Review Report\s*\n|Plan Review Log: |Review Report: )/;

/** The stages that admit the plan, the request and the context. */
export function intakeStages({ input, host, update, note, nameOf }: Run): {
  handlers: Pick<Handlers, IntakeStage>;
  intake: () => Intake;
} {
  const planPath = resolve(input.plan);
  const contextPaths = unique((input.context ?? []).map((path) => (isUrl(path) ? path : resolve(path))));
  const read: ReadText = host.readText ?? (async (path) => (await readTextFile(path))?.text);
  let rawPlan = '';
  let outputs: Outputs | undefined;
  let admitted: Omit<Intake, 'outputs'> | undefined;
  let request: Source[] = [];
  let context: Context[] = [];

  const ask = (question: Question): Promise<string | undefined> => askOrLeave(host.asker, question, host.signal);

  function intake(): Intake {
    if (!outputs || !admitted) throw new Error('a stage ran before the snapshot was taken');
    return { outputs, ...admitted };
  }

  /** Redacts the plan, the request and the context together. It is done again where the request comes later. */
  async function admit(): Promise<void> {
    const redactor = redactorOfTexts([{ name: planPath, text: rawPlan }, ...request, ...context]);
    const safe = <Text extends Source>(source: Text): Safe<Text> => ({
      ...source,
      text: redactor.text(source.text, source.name),
    });
    const snapshot = await Promise.resolve()
      .then(() => takeSnapshot({ text: rawPlan, path: planPath, origin: 'file' }, redactor))
      .catch(refuse);
    const { title, steps, sections, passages } = snapshot;
    if (!steps.length && !passages.length) throw new Refusal('The plan is empty.');
    if (steps.length > VALIDATE_LIMITS.steps)
      throw new Refusal(`The plan has more steps than the limit of ${VALIDATE_LIMITS.steps}.`);
    if (!admitted && input.userPrompts && snapshot.prompts)
      setRequest([...request, { name: USER_PROMPTS, text: snapshot.prompts }]);
    const dropped = await droppedSteps(snapshot, host.codebase, redactor);
    admitted = { redactor, snapshot, dropped, request: request.map(safe), context: context.map(safe) };
    update({
      plan: { path: planPath, title: redactor.text(title) },
      sections: sections.map((section) => redactor.text(section)),
      steps: steps.map((step) => ({
        line: step.line,
        title: redactor.text(step.title),
        section: redactor.text(step.section),
      })),
    });
  }

  function setRequest(sources: Source[]): void {
    request = sources;
    update({ request: unique(sources.map(({ name }) => redact(name === 'request' ? 'given as text' : name))) });
  }

  async function readRequest(path: string): Promise<Source[]> {
    const files = await requestPaths(path, planPath);
    for (const output of outputs ? [outputs.snapshot, outputs.report] : [])
      for (const file of files)
        if (await isSameFile(file, output.path))
          throw new Refusal(`The request cannot be ${nameOf(file)}, which this run writes.`);
    return Promise.all(files.map((file) => requestFile(file, nameOf(file), planPath, read)));
  }

  const { root } = host.codebase;
  const pathIn = (text: string): Promise<string | undefined> => pathNamed(text, [root, dirname(planPath)]);

  /** An agent may have written this text, so as a path it cannot lead out of the workspace. */
  async function readGiven(text: string): Promise<Source[]> {
    const path = await pathIn(text);
    if (!path) return [typedRequest(text)];
    if (pathWithin(root, path) === undefined || (await leadsOutside(root, path)))
      throw new Refusal(`${text.trim()} lies outside the workspace. Give it as the request's file.`);
    return readRequest(path);
  }

  async function settleOutputs(paths: Record<keyof Outputs, string>): Promise<Outputs> {
    const inputs = [...contextPaths, ...(input.requestFile ? [input.requestFile] : await requestsBeside(planPath))];
    const claimed = await claimOutputs(paths, planPath, inputs, host.codebase.root);
    const existing = [claimed.snapshot, claimed.report]
      .filter(({ replaces }) => replaces && !input.replaceable?.includes(digestOf(replaces.text)))
      .map((output) => nameOf(output.path));
    if (!existing.length || input.overwrite) return claimed;
    const exist = `${existing.join(' and ')} already ${existing.length > 1 ? 'exist' : 'exists'}.`;
    const question = { kind: VALIDATE_QUESTIONS.overwrite, door: 'one-way', flag: host.hints.overwrite } as const;
    const answer = await ask({
      ...question,
      prompt: `${exist} Overwrite?`,
      choices: [
        { value: 'stop', label: 'Stop' },
        { value: 'overwrite', label: 'Overwrite' },
        { value: ELSEWHERE, label: 'Write under another name' },
      ],
    });
    if (answer === 'overwrite') return claimed;
    const name =
      answer === ELSEWHERE &&
      (await ask({
        ...question,
        door: 'two-way',
        prompt: 'Name for <name>.audit.md and <name>.audit-input.md',
        choices: [],
        freeText: true,
      }));
    if (!name) throw new Refusal(`${exist} ${host.hints.overwrite}`);
    return settleOutputs(
      defaultOutputs(
        join(
          dirname(claimed.report.path),
          `${basename(name.replace(/\s+/g, ' ')).replace(/(?:\.audit)?\.md$/i, '')}.md`,
        ),
      ),
    );
  }

  const handlers: Pick<Handlers, IntakeStage> = {
    async gate() {
      const file = await loadPlanFile(planPath).catch(refuse);
      rawPlan = input.planText ?? file.text;
      if (REPORT.test(rawPlan))
        throw new Refusal(`${nameOf(planPath)} is a report on a plan. Validate the plan itself.`);
      const defaults = defaultOutputs(planPath);
      outputs = await settleOutputs({
        snapshot: input.snapshot ?? defaults.snapshot,
        report: input.output ?? defaults.report,
      });
      return 'clear';
    },
    async request() {
      if (input.requestFile && isUrl(input.requestFile)) throw new Refusal(website(input.requestFile));
      const files = input.requestFile ? await readRequest(resolve(input.requestFile)) : [];
      setRequest([...(input.request?.trim() ? await readGiven(input.request) : []), ...files]);
      return isThin(request) ? 'deferred' : 'given';
    },
    async context() {
      if (contextPaths.length > VALIDATE_LIMITS.contextFiles)
        throw new Refusal(`There are more context files than the limit of ${VALIDATE_LIMITS.contextFiles}.`);
      const url = contextPaths.find(isUrl);
      if (url) throw new Refusal(website(url));
      const others = await Promise.all(
        contextPaths.map(async (path) =>
          input.requestFile && (await isSameFile(path, input.requestFile)) ? [] : [path],
        ),
      );
      context = await Promise.all(others.flat().map((path) => readContext(path, nameOf(path), planPath, read)));
      update({
        context: context.map(({ file, role, reason }) => ({
          file: redact(file),
          role,
          reason: reason === undefined ? undefined : redact(reason),
        })),
      });
      return 'classified';
    },
    async snapshot() {
      await admit();
      if (
        /^plan\.md$/i.test(basename(planPath)) &&
        (await host.codebase.exists(nameOf(join(dirname(planPath), 'tasks.md'))))
      ) {
        note('tasks.md lies beside this plan. Spec Kit keeps the steps there, so validating it settles more.');
      }
      if (input.userPrompts && !intake().snapshot.prompts) throw new Refusal('The plan has no User Prompts section.');
      return isThin(request) ? 'no-request' : 'taken';
    },
    async 'ask-request'() {
      const { prompts } = intake().snapshot;
      const beside = await requestsBeside(planPath);
      const hint = host.hints.request(beside, Boolean(prompts));
      const wasThin = request.length > 0;
      const answer = await ask(requestQuestion(beside, prompts, wasThin, hint));
      if (!answer)
        throw new Refusal(
          `${wasThin ? 'The request says too little to hold a plan to.' : 'There is no request to validate against.'} ${hint}`,
        );
      const path = await pathIn(answer);
      if (answer === USER_PROMPTS) setRequest([{ name: USER_PROMPTS, text: prompts }]);
      else setRequest(path ? await readRequest(path) : [typedRequest(answer)]);
      if (isThin(request)) throw new Refusal(`The request says too little to hold a plan to. ${hint}`);
      await admit();
      return 'given';
    },
  };
  return { handlers, intake };
}

/** A plan that cannot be read now cannot be read on a second try. */
function refuse(error: unknown): never {
  throw error instanceof PlanproofError ? new Refusal(error.message) : error;
}

function website(url: string): string {
  return `${url} is a website, and no URL is opened. Save the page as a file and give that.`;
}

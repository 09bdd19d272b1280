import { auditPlan } from '../audit/audit';
import { causeOf, errorCode } from '../base/errors';
import { plural } from '../base/words';
import { auditAssumptions } from './audit/assumptions';
import type { Brief } from './audit/brief';
import { reviewClaims } from './audit/evidence';
import { type Judge, judgeAssumptions, judgeClaims, judgeRequirements, judgeScope, judgeTraces } from './audit/judge';
import { auditScope } from './audit/scope';
import { traceRequirements } from './audit/trace';
import { findingsOf, type Verdicts } from './audit/verdicts';
import { isDemand, isEvidence } from './context';
import type { Intake } from './intake';
import { type Answer, countOf } from './labels';
import { VALIDATE_LIMITS } from './limits';
import { type Handlers, Obstacle, Refusal, type Status } from './machine';
import { writeOutput } from './outputs';
import { numbered, proseRequirements, type Source, splitSource } from './read/requirements';
import { collectAnswers, foldAnswers, namesOfKey, openQuestions } from './resolve';
import type { Requirement, Validation } from './result';
import type { Run } from './run';
import { reportText } from './write/report-text';
import { snapshotText } from './write/snapshot-text';

/** The stages that judge the snapshot and write the result. */
export function judgementStages(
  run: Run,
  intake: () => Intake,
): Pick<Handlers, 'requirements' | 'evidence' | 'audit' | 'resolve' | 'report'> {
  const { input, host, current, update, note, nameOf } = run;
  const { signal } = host;
  const given = new Map(Object.entries(input.answers ?? {}).map(([key, answer]) => [key.toUpperCase(), answer]));
  const unused = new Set(given.keys());
  const answers = new Map<string, Answer>();
  let choice: { judge?: Judge } | undefined;
  let requirements: Requirement[] = [];
  let verdicts: Partial<Verdicts> = {};
  let unfounded = 0;

  const baseline = (): Source[] => [
    ...intake().request,
    ...intake().context.filter(({ role }) => role === 'baseline-context' || role === 'mixed'),
  ];

  const audit: Brief['audit'] = (plan) =>
    (host.audit ?? auditPlan)(plan, host.codebase, { signal, ignoreWaivers: true });

  async function chooseJudge(): Promise<Judge | undefined> {
    const chosen = await host.models?.('auto', signal);
    const model = chosen?.model;
    if (chosen && !chosen.model && !chosen.isOff) note(`The built-in auditors ran alone. ${chosen.reason}`);
    update({ model: model?.name });
    return model && { model, signal, onUnfounded: () => void (unfounded += 1) };
  }

  function publish(): void {
    const { traces = [], scopes = [], assumptions = [] } = verdicts;
    const folded = foldAnswers({ traces, scopes, assumptions }, answers, host.answerer ?? 'The person');
    const { snapshot } = intake();
    update({
      requirements: [...folded.traces],
      assumptions: [...folded.assumptions],
      findings: findingsOf(folded, snapshot, current().model),
      questions: openQuestions(folded, snapshot.steps),
      answers: Object.fromEntries(answers),
    });
  }

  return {
    async requirements() {
      const { judge } = (choice ??= { judge: await chooseJudge() });
      const { context, snapshot } = intake();
      const sources = baseline().map(splitSource);
      const prose = sources.map((source) => source.prose).filter(({ text }) => text.trim());
      const isMixed = (source: Source): boolean => context.some((file) => file === source && file.role === 'mixed');
      const read =
        judge && prose.length
          ? await judgeRequirements(judge, prose)
          : prose.flatMap((source) =>
              proseRequirements(source).filter(({ text }) => !isMixed(source) || isDemand(text)),
            );
      requirements = numbered([...sources.flatMap(({ identified }) => identified), ...read]);
      if (!requirements.length) throw new Obstacle('The request holds no credible requirement.');
      if (requirements.length > VALIDATE_LIMITS.requirements)
        throw new Refusal(`The request has more requirements than the limit of ${VALIDATE_LIMITS.requirements}.`);
      update({ claims: [...snapshot.claims] });
      return context.some(isEvidence) && snapshot.claims.length ? 'extracted' : 'no-evidence';
    },
    async evidence() {
      const { context, snapshot } = intake();
      const files = context.filter(isEvidence);
      const [first, rest] = [
        snapshot.claims.slice(0, VALIDATE_LIMITS.claims),
        snapshot.claims.slice(VALIDATE_LIMITS.claims),
      ];
      try {
        const claims = reviewClaims(first, files);
        update({ claims: [...(choice?.judge ? await judgeClaims(choice.judge, claims, files) : claims), ...rest] });
      } catch (error) {
        const outside = snapshot.claims.find((claim) => claim.outside);
        throw outside
          ? new Obstacle(
              `Line ${outside.line} rests on a website, and the evidence that could stand in for it was not reviewed: ${causeOf(error)}`,
            )
          : error;
      }
      return 'reviewed';
    },
    async audit() {
      const { snapshot, dropped } = intake();
      const brief: Brief = { snapshot, dropped, sources: baseline(), requirements, claims: current().claims, audit };
      const judge = choice?.judge;
      /** An auditor that has finished keeps its result, so that a retry runs only the one that failed. */
      const auditor = async <Name extends keyof Verdicts>(
        name: Name,
        builtIn: (brief: Brief) => Verdicts[Name] | Promise<Verdicts[Name]>,
        judged: (judge: Judge, brief: Brief, found: Verdicts[Name]) => Promise<Verdicts[Name]>,
      ): Promise<void> => {
        if (verdicts[name]) return;
        const found = await builtIn(brief);
        const result = judge ? await judged(judge, brief, found) : found;
        verdicts = { ...verdicts, [name]: result };
      };
      const results = await Promise.allSettled([
        auditor('traces', traceRequirements, judgeTraces),
        auditor('scopes', auditScope, judgeScope),
        auditor('assumptions', auditAssumptions, judgeAssumptions),
      ]);
      for (const result of results) if (result.status === 'rejected') throw result.reason;
      if (unfounded) note(`${plural(unfounded, 'citation')} by the model could not be found and did not count.`);
      publish();
      return current().questions.length ? 'unsettled' : 'settled';
    },
    async resolve() {
      const { questions } = current();
      for (const { key } of questions) {
        const name = namesOfKey(key).find((candidate) => given.has(candidate)) ?? '';
        const answer = given.get(name);
        if (answer) answers.set(key, answer);
        unused.delete(name);
      }
      publish();
      await collectAnswers(questions, answers, host.asker, signal).finally(publish);
      return current().questions.length ? 'left-open' : 'answered';
    },
    async report() {
      const { outputs, snapshot } = intake();
      const stray = [...unused].filter((key) => key.length > 1);
      if (stray.length) note(`No open question has the key ${stray.join(', ')}.`);
      const { status, reason } = conclude(current());
      const written = { snapshot: outputs.snapshot.path, report: outputs.report.path, reason };
      try {
        await writeOutput(outputs.snapshot, snapshotText(snapshot, nameOf(snapshot.path)));
        update({ snapshot: written.snapshot });
        await writeOutput(outputs.report, reportText({ ...current(), ...written, status }, snapshot, nameOf));
      } catch (error) {
        throw errorCode(error) === 'changed-meanwhile' ? new Refusal(causeOf(error)) : error;
      }
      update(written);
      return ({ PASS: 'clean', FAIL: 'critical', BLOCKED: 'open' } as const)[status];
    },
  };
}

function conclude({ findings, questions, requirements }: Validation): {
  status: Exclude<Status, 'ERROR'>;
  reason: string;
} {
  const critical = findings.filter((finding) => finding.severity === 'critical');
  const [first] = critical;
  const worst =
    first &&
    `${plural(critical.length, 'critical finding')}. ${first.line ? `Line ${first.line}: ` : ''}${first.message}`;
  if (questions.length)
    return {
      status: 'BLOCKED',
      reason: `${plural(questions.length, 'question')} left open${worst ? `, and ${worst}` : '.'}`,
    };
  if (worst) return { status: 'FAIL', reason: worst };
  const covered = requirements.filter(({ coverage }) => coverage === 'covered');
  const byWords = covered.filter(({ basis }) => basis === 'terms').length;
  const warnings = countOf(findings, 'warning');
  const how = `${byWords ? ` (${byWords} by shared terms alone)` : ''}${warnings ? `, with ${plural(warnings, 'warning')}` : ''}`;
  return {
    status: 'PASS',
    reason: `${covered.length} of ${plural(requirements.length, 'requirement')} covered${how}. Nothing is critical or open.`,
  };
}

import { basename } from 'node:path';
import { auditPlan } from '../audit/audit';
import { groupBy, once } from '../base/collections';
import { causeOf, errorCode } from '../base/errors';
import { sha256 } from '../base/sha256';
import { plural } from '../base/words';
import { type Answer, type Answers, answerTo } from './answers';
import { auditAssumptions } from './audit/assumptions';
import type { Brief } from './audit/brief';
import { reviewClaims } from './audit/evidence';
import { type Judge, judgeAssumptions, judgeClaims, judgeRequirements, judgeScope, judgeTraces } from './audit/judge';
import { auditScope } from './audit/scope';
import { traceRequirements } from './audit/trace';
import { findingsOf, type Verdicts } from './audit/verdicts';
import { askToConfirm } from './confirm';
import { isEvidence } from './context';
import type { Intake } from './intake';
import { BASIS_LABELS, countOf } from './labels';
import { VALIDATE_LIMITS } from './limits';
import { type Handlers, Obstacle, Refusal, type Status } from './machine';
import { digestOf, writeOutput } from './outputs';
import { isProposal, sectionRequirements, unspecifiedChanges } from './read/proposal';
import { type Demand, isDemand, numbered, proseRequirements, type Source, splitSource } from './read/requirements';
import { resolveVerdicts } from './resolve';
import type { Claim, OpenQuestion, Validation } from './result';
import type { Run } from './run';
import { shownClaims, shownResolution } from './shown';
import { reportText } from './write/report-text';
import { snapshotText } from './write/snapshot-text';

/** The stages that judge the snapshot and write the result. */
export function judgementStages(
  run: Run,
  intake: () => Intake,
): Pick<Handlers, 'requirements' | 'evidence' | 'audit' | 'resolve' | 'report'> {
  const { input, host, current, update, note, nameOf } = run;
  const { signal } = host;
  let given: Answers = input.answers ?? {};
  const unused = new Set(Object.keys(given).map((name) => name.toUpperCase()));
  let isConfirmed: (question: OpenQuestion) => boolean = () => false;
  let choice: { judge?: Judge } | undefined;
  let requirements: Demand[] = [];
  let verdicts: Partial<Verdicts> = {};
  let unfounded = 0;

  const baseline = (): Source[] => [
    ...intake().request,
    ...intake().context.filter(({ role }) => role === 'baseline-context' || role === 'mixed'),
  ];

  const audit: Brief['audit'] = once(() => {
    const { text, path } = intake().snapshot;
    return (host.audit ?? auditPlan)({ text, path, origin: 'inline' }, host.codebase, { signal, ignoreWaivers: true });
  });

  function digest(): string {
    const { snapshot, request, context } = intake();
    return sha256(JSON.stringify([snapshot.text, request, context]));
  }

  function setClaims(claims: readonly Claim[]): void {
    update({ claims: shownClaims(claims, intake().redactor) });
  }

  async function chooseJudge(): Promise<Judge | undefined> {
    const chosen = await host.models?.('auto', signal, 'A validation takes three to five calls.');
    const model = chosen?.model;
    if (chosen && !chosen.model && !chosen.isOff) note(`The built-in auditors ran alone. ${chosen.reason}`);
    const { redactor } = intake();
    update({ model: model && redactor.text(model.name) });
    return model && { model, signal, redactor, codebase: host.codebase, onUnfounded: () => void (unfounded += 1) };
  }

  const strayKeys = (): string[] => [...unused].filter((key) => key.length > 1);

  function answerOf(question: OpenQuestion): Answer | undefined {
    const [name = '', answer] = answerTo(question.key, given) ?? answerTo(question.key, input.kept ?? {}) ?? [];
    unused.delete(name);
    return answer ?? (isConfirmed(question) ? question.proposed : undefined);
  }

  function publish(answers: typeof answerOf = answerOf): void {
    const { traces = [], scopes = [], assumptions = [] } = verdicts;
    const { snapshot, redactor } = intake();
    const resolution = resolveVerdicts(
      { traces, scopes, assumptions },
      snapshot.steps,
      answers,
      host.answerer ?? 'The person',
    );
    update(shownResolution(resolution, findingsOf(resolution, snapshot, current().model), redactor));
  }

  return {
    async requirements() {
      if (input.judgement?.digest === digest()) {
        verdicts = input.judgement.verdicts;
        update(input.judgement.result);
        return 'no-evidence';
      }
      const { judge } = (choice ??= { judge: await chooseJudge() });
      const { context, snapshot } = intake();
      const isChange = intake().request.some(({ name }) => isProposal(name));
      const split = baseline().map((source) => {
        const parts = splitSource(source);
        const isBareSpec = isChange && basename(source.name) === 'spec.md' && !parts.identified.length;
        const sections = isBareSpec ? sectionRequirements(source) : [];
        return { source, ...(sections.length ? { identified: sections, prose: { ...source, text: '' } } : parts) };
      });
      const specified = split.flatMap(({ identified }) => identified).filter(({ id }) => !id);
      const proposals = specified.length ? split.filter(({ source }) => isProposal(source.name)) : [];
      const sources = split.filter((one) => !proposals.includes(one));
      const changes = proposals.flatMap(({ source, identified }) => [
        ...identified,
        ...unspecifiedChanges(source, specified),
      ]);
      const prose = sources.map((source) => source.prose).filter(({ text }) => text.trim());
      const isMixed = (source: Source): boolean => context.some((file) => file === source && file.role === 'mixed');
      const found = prose.flatMap((source) =>
        proseRequirements(source).filter(({ text }) => !isMixed(source) || isDemand(text)),
      );
      const read = judge && prose.length ? await judgeRequirements(judge, prose, found) : found;
      requirements = numbered([...sources.flatMap(({ identified }) => identified), ...changes, ...read]);
      if (!requirements.length) throw new Obstacle('The request holds no credible requirement.');
      if (requirements.length > VALIDATE_LIMITS.requirements)
        throw new Refusal(`The request has more requirements than the limit of ${VALIDATE_LIMITS.requirements}.`);
      setClaims(snapshot.claims);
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
        setClaims([...(choice?.judge ? await judgeClaims(choice.judge, claims, files) : claims), ...rest]);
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
      const { model, claims, notes } = current();
      host.onJudged?.({ digest: digest(), verdicts, result: { model, claims, notes } });
      publish(() => undefined);
      return current().questions.length ? 'unsettled' : 'settled';
    },
    async resolve() {
      publish();
      // Where a key that was meant to change a proposal fits none, confirming would say the opposite.
      if (input.confirm && !strayKeys().length) isConfirmed = () => true;
      else if (current().questions.length) {
        const seen = new Set(current().questions.map(({ key }) => key));
        const changes = await askToConfirm(current(), host);
        given = { ...given, ...changes };
        if (changes) isConfirmed = ({ key }) => seen.has(key);
      }
      publish();
      return current().questions.length ? 'left-open' : 'answered';
    },
    async report() {
      const { outputs, snapshot, redactor } = intake();
      if (strayKeys().length) note(`No open question has the key ${strayKeys().join(', ')}.`);
      const { status, reason } = conclude(current());
      const written = { snapshot: outputs.snapshot.path, report: outputs.report.path, reason: redactor.text(reason) };
      const texts = [
        snapshotText(snapshot, nameOf(snapshot.path)),
        reportText({ ...current(), ...written, status }, snapshot, nameOf),
      ] as const;
      try {
        await writeOutput(outputs.snapshot, texts[0]);
        update({ snapshot: written.snapshot });
        await writeOutput(outputs.report, texts[1]);
      } catch (error) {
        throw errorCode(error) === 'changed-meanwhile' ? new Refusal(causeOf(error)) : error;
      }
      update({ ...written, digests: texts.map(digestOf) });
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
  const proposals = questions.filter(({ proposed }) => proposed).length;
  const proposed = proposals ? `, ${proposals} with a proposed answer to confirm` : '';
  if (questions.length)
    return {
      status: 'BLOCKED',
      reason: `${plural(questions.length, 'question')} left open${proposed}${worst ? `, and ${worst}` : '.'}`,
    };
  if (worst) return { status: 'FAIL', reason: worst };
  const covered = requirements.filter(({ coverage }) => coverage === 'covered');
  const bases = [...groupBy(covered, ({ basis }) => BASIS_LABELS[basis])].map(
    ([label, own]) => `${own.length} ${label}`,
  );
  const warnings = countOf(findings, 'warning');
  const how = `${bases.length ? ` (${bases.join(', ')})` : ''}${warnings ? `, with ${plural(warnings, 'warning')}` : ''}`;
  return {
    status: 'PASS',
    reason: `${covered.length} of ${plural(requirements.length, 'requirement')} covered${how}. Nothing is critical or open.`,
  };
}

import { groupBy, unique, uniqueBy } from '../../../base/collections';
import { listed, plural } from '../../../base/words';
import { isScratch } from '../../../overlay/apply-code';
import type { Problem } from '../../../semantics/semantics';
import type { Context } from '../../context/context';
import { coverageOf } from '../../dry-run/coverage';
import { evidenceOf, signatureOf } from '../../dry-run/definition';
import type { DryRun, Planned } from '../../dry-run/dry-run';
import { isFault } from '../../dry-run/faults';
import { type Unshown, unshownIn } from '../../dry-run/unshown';
import { didYouMean, nearestName } from '../../findings/likeness';
import { type Check, type Draft, judgeEach, searched } from '../check';

type Wording = Pick<Draft, 'code' | 'summary' | 'message'>;

const MOST_MEMBERS_SHOWN = 8;
const MOST_NAMES_IN_TARGET = 4;
const REFUSALS: ReadonlySet<Problem['kind']> = new Set(['unused', 'redeclared', 'refused']);

/** The plan's code would compile: what it imports, names and calls is there in that shape, once all steps are applied. */
export const proposedCode: Check = {
  async run(context) {
    const run = await context.dryRun();
    const unshown = unshownIn(context, run);
    const distinct = uniqueBy(
      run.problems.flatMap((problem) => lessDropped(problem, unshown)),
      ({ placement, kind, name, owner, detail }) => [placement.edit.at.start, kind, name, owner, detail].join(),
    );
    const verdicts = await Promise.all(distinct.map((problem) => isFault({ context, run, unshown, problem })));
    const faults = distinct.filter((_, index) => verdicts[index]);
    const firsts = uniqueBy(
      faults.toSorted((a, b) => a.at.start - b.at.start),
      causeOf,
    );
    const unimported = firsts.filter(({ kind }) => kind === 'missing-import');
    const refused = faults.filter(({ kind }) => REFUSALS.has(kind));
    return [
      ...(await judgeEach(
        firsts.filter(({ kind }) => kind !== 'missing-import' && !REFUSALS.has(kind)),
        (fault) => draftOf(context, run, fault),
      )),
      ...[...groupBy(unimported, ({ placement }) => placement.edit.item).values()].flatMap(importsOwed),
      ...(await judgeEach(
        [...groupBy(refused, ({ placement, detail }) => `${placement.edit.at.start} ${detail}`).values()],
        (same) => refusalOf(context, run, same),
      )),
      ...(await coverageOf(context, run, faults)),
    ];
  },
};

/** The same for all the problems that one edit would mend: a name is missing once, however often it is used. */
function causeOf(problem: Planned<Problem>): unknown {
  const { kind, file, name, owner } = problem;
  if (kind === 'missing-import') return [kind, file, name].join();
  return /^(?:unknown-(?:name|member|fixture)|unresolved-member)$/.test(kind) ? [kind, owner, name].join() : problem;
}

/** A literal or a constructor's call is not asked for the fields that the plan may take from its type. */
function lessDropped(problem: Planned<Problem>, unshown: Unshown): Planned<Problem>[] {
  const isConstructed = problem.kind === 'argument-count' && problem.names && /^(?:[A-Z]|cls$)/.test(problem.name);
  if (problem.kind !== 'missing-field' && !isConstructed) return [problem];
  const names = problem.names?.filter((field) => !unshown.mayDrop(problem.definition?.name ?? problem.name, field));
  return names?.length ? [{ ...problem, names }] : [];
}

async function draftOf({ plan }: Context, { overlay }: DryRun, fault: Planned<Problem>): Promise<Draft> {
  const { kind, name, names = [], definition, at, placement } = fault;
  const isMisnamed = /^(?:unknown|unresolved|not)-/.test(kind);
  const meant = isMisnamed ? nearestName(name, names) : undefined;
  const signature = definition && (await signatureOf(overlay, definition));
  const wording = wordingOf(fault, signature);
  const choices =
    isMisnamed && !meant && fault.owner && names.length ? ` It has ${listed(names, MOST_MEMBERS_SHOWN)}.` : '';
  const evidence = definition ? await evidenceOf(plan, overlay, definition) : [];
  return {
    ...wording,
    item: placement.edit.item,
    at,
    target: name,
    classification: 'risky',
    message: wording.message + didYouMean(meant) + choices,
    evidence: evidence.length ? evidence : [searched(`${name}, in the code as the plan would leave it`)],
    fix: meant && plan.text.slice(at.start, at.end) === name ? { at, newText: meant, certain: false } : undefined,
    explainedByWork: true,
  };
}

function wordingOf(
  { kind, name, owner = 'This type', names = [], detail, file }: Problem,
  signature: string | undefined,
): Wording {
  const declared = signature ? ` It is declared as ${signature}.` : '';
  switch (kind) {
    case 'unknown-module':
      return {
        code: 'import-not-found',
        summary: 'import does not resolve',
        message: `The import of ${name} resolves to nothing${detail ? `: ${detail}` : ', and no step creates it'}.`,
      };
    case 'not-exported':
      return {
        code: 'import-not-exported',
        summary: `${name} is not exported`,
        message: `${owner} does not export ${name}, and no step adds it.`,
      };
    case 'unknown-member':
    case 'unresolved-member':
      return {
        code: 'code-member-not-found',
        summary: `${owner} has no ${name}`,
        message: `${owner} has no member ${name}, and no step adds it.`,
      };
    case 'unknown-fixture':
      return {
        code: 'fixture-not-found',
        summary: `no fixture ${name}`,
        message: `No fixture is called ${name}, and no step adds one.`,
      };
    case 'argument-count':
      return { code: 'wrong-arguments', summary: `wrong call of ${name}`, message: `${name} ${detail}.${declared}` };
    case 'unknown-argument':
      return {
        code: 'wrong-arguments',
        summary: `no parameter ${name}`,
        message: `${owner} has no parameter ${name}.${declared}`,
      };
    case 'unknown-field':
      return {
        code: 'wrong-fields',
        summary: `no field ${name}`,
        message: `${owner} has no field ${name}, and no step adds it.`,
      };
    case 'missing-field':
      return {
        code: 'wrong-fields',
        summary: `${name} needs more`,
        message: `This ${name} lacks ${listed(names, MOST_MEMBERS_SHOWN)}, which it needs.`,
      };
    case 'wrong-type':
      return { code: 'wrong-type', summary: `wrong type for ${name}`, message: `${name} ${detail}.${declared}` };
    case 'missing-case':
      return {
        code: 'does-not-compile',
        summary: `${name} has more variants`,
        message: `This match on ${name} has no arm for ${listed(names, MOST_MEMBERS_SHOWN)}.`,
      };
    case 'unimplemented':
      return {
        code: 'not-implemented',
        summary: `${name} needs more`,
        message: `${name} requires ${listed(names, MOST_MEMBERS_SHOWN)}, which this lacks.`,
      };
    default:
      return {
        code: 'code-name-not-found',
        summary: `no ${name}`,
        message: `Nothing ${isScratch(file) ? '' : `in ${file} `}declares or imports ${name}, and no step adds it.`,
      };
  }
}

/** One finding for the names of a block that are refused for the same reason. */
async function refusalOf(
  { plan }: Context,
  { overlay }: DryRun,
  [first, ...others]: readonly Planned<Problem>[],
): Promise<Draft | undefined> {
  if (!first) return undefined;
  const { kind, name, detail, definition, file, at, placement } = first;
  const more = unique(others.map((other) => other.name));
  const rival = kind === 'redeclared' && definition ? await evidenceOf(plan, overlay, definition) : [];
  return {
    item: placement.edit.item,
    at,
    target: targetOf([name, ...more]),
    code: 'does-not-compile',
    classification: 'risky',
    summary: 'does not compile',
    message: `${name} ${detail}.${more.length ? ` The same goes for ${listed(more, MOST_MEMBERS_SHOWN)}.` : ''}`,
    evidence: rival.length ? rival : [searched(`${file}, as the plan would leave it`)],
    explainedByWork: true,
  };
}

/** A target is a short handle, which a person types in a waiver. The message has the other names. */
function targetOf(names: readonly string[]): string {
  return names.slice(0, MOST_NAMES_IN_TARGET).join(', ');
}

function importsOwed(faults: readonly Planned<Problem>[]): Draft[] {
  const [first] = faults;
  if (!first) return [];
  const names = unique(faults.map(({ name }) => name));
  return [
    {
      item: first.placement.edit.item,
      at: first.at,
      target: targetOf(names),
      code: 'import-missing',
      classification: 'stale',
      summary: `${plural(names.length, 'import')} to add`,
      message: `${first.file} does not import ${listed(names, MOST_MEMBERS_SHOWN)}, and no step adds that.`,
      evidence: [searched(`The imports of ${first.file}, as the plan would leave it`)],
      rationale: 'Whoever writes the code will add the import.',
    },
  ];
}

import { appendFile, mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import picomatch from 'picomatch';
import * as z from 'zod';
import { DECISIONS } from '../../audit/classes';
import { uniqueBy } from '../../base/collections';
import { causeOf, PlanproofError } from '../../base/errors';
import { blocks, table } from '../../base/markdown';
import { pathWithin } from '../../base/paths';
import { auditResults, logOf } from '../../report/sarif';
import { verificationResults } from '../../report/verification-sarif';
import { rootFor } from '../root';
import { print } from '../terminal';
import { annotation, annotationOf } from './annotations';
import { type Checked, checkPullRequest } from './pull-request';

const environment = z.object({
  INPUT_PLANS: z.string(),
  INPUT_PLAN: z.string().trim().optional(),
  INPUT_BASE: z.string().trim().min(1, 'outside a pull request, set the input "base"'),
  INPUT_FAIL_ON: z.enum(['revise', 'reject', 'never']),
  RUNNER_TEMP: z.string(),
  GITHUB_OUTPUT: z.string(),
  GITHUB_STEP_SUMMARY: z.string(),
});

/** The step of `action.yml`. The runner obeys commands in its log, so all other people's text goes out inside annotations. */
export async function runAction(): Promise<void> {
  process.exitCode = await run().catch((error: unknown) => {
    print(annotation('error', `Planproof could not check the pull request: ${causeOf(error)}`));
    return 2;
  });
}

async function run(): Promise<number> {
  const { data: env, error } = environment.safeParse(process.env);
  if (error)
    throw new PlanproofError('usage', error.issues.map((one) => `${one.path.join()}: ${one.message}`).join('; '));
  const root = await rootFor(undefined);
  const isPlan = matcherOf(env.INPUT_PLANS);
  const checked = await checkPullRequest({ root, base: env.INPUT_BASE, isPlan, plan: env.INPUT_PLAN });
  const { audits, verifications, failures } = checked;

  const results = [
    ...audits.flatMap((report) => auditResults(report, root)),
    ...verifications.flatMap((report) => verificationResults(report, root)),
  ];
  for (const result of results) print(annotationOf(result));
  for (const { path, message } of failures) print(annotation('error', message, { file: pathWithin(root, path) }));
  print(`Plans audited: ${audits.length}. Verified: ${verifications.length}. Not read: ${failures.length}.`);

  const sarif = join(await mkdtemp(join(env.RUNNER_TEMP, 'planproof-')), 'planproof.sarif');
  const reports = uniqueBy([...audits, ...verifications], ({ plan }) => plan.path);
  await writeFile(sarif, JSON.stringify(logOf(results, { reports, failures }, root)));
  await appendFile(env.GITHUB_OUTPUT, `sarif=${sarif}\n`);
  await appendFile(env.GITHUB_STEP_SUMMARY, `${summaryOf(checked, root)}\n`);

  const failOn = env.INPUT_FAIL_ON;
  if (failures.length) return 2;
  if (failOn === 'never') return 0;
  const hasGap = verifications.some(({ steps }) => steps.some(({ gaps }) => gaps.length));
  return Number(hasGap || audits.some(({ decision }) => DECISIONS.indexOf(decision) >= DECISIONS.indexOf(failOn)));
}

function matcherOf(lines: string): (path: string) => boolean {
  const globs = lines.split('\n').flatMap((line) => line.trim() || []);
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  const matches = picomatch(
    globs.filter((glob) => !glob.startsWith('!')),
    { ignore, dot: true, nocase: true },
  );
  return (path) => matches(path);
}

function summaryOf({ audits, verifications, failures }: Checked, root: string): string {
  const nameOf = (path = ''): string => pathWithin(root, path) ?? path;
  const rows = [
    ...audits.map(({ plan, decision, rationale }) => [nameOf(plan.path), `Audit: ${decision}`, rationale]),
    ...verifications.map(({ plan, decision, rationale }) => [nameOf(plan.path), `Work: ${decision}`, rationale]),
    ...failures.map(({ path, message }) => [nameOf(path), 'Not read', message]),
  ];
  return blocks('## Planproof', rows.length ? table(['Plan', 'Result', 'Why'], rows) : 'No plan was changed or named.');
}

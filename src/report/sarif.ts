import { join, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { ArtifactLocation, Location, Log, Region, ReportingDescriptor, Result } from 'sarif';
import { CATALOGUE } from '../audit/catalogue';
import { decisionFor } from '../audit/decision';
import type { Finding, Report } from '../audit/report';
import { unique } from '../base/collections';
import { pathWithin } from '../base/paths';
import type { Range } from '../base/text-edit';
import { WORK_MEANINGS } from '../verify/meanings';
import type { Batch } from './batch';
import { evidenceText, shownFindings } from './text';

const LEVELS = { reject: 'error', revise: 'warning', approve: 'note' } as const;
const BASE_ID = 'SRCROOT';
const AUDIT_HELP =
  'Correct the plan, or the code that it rests on. "planproof audit PLAN --fix" applies the fixes that are certain. ' +
  'For a false alarm, "planproof audit PLAN --waive LINE --reason WHY" keeps your reason in the plan.';
const WORK_HELP =
  'Make the work match the plan, or change the plan where the work departs from it on purpose. ' +
  '"planproof verify PLAN --format prompt" lists the open work for an agent.';
const RULES = new Map([
  ...Object.entries(CATALOGUE).map(([code, [, meaning]]) => [code, { meaning, help: AUDIT_HELP }] as const),
  ...Object.entries(WORK_MEANINGS).map(([code, meaning]) => [code, { meaning, help: WORK_HELP }] as const),
] as [string, { meaning: string; help: string }][]);

/** SARIF 2.1.0. Locations are relative to `base`, which code scanning takes to be the repository's root. */
export function sarifLog({ reports, failures }: Batch, base: string): Log {
  const results = reports.flatMap((report) => auditResults(report, base));
  return logOf(results, { reports, failures }, base);
}

/** Without what a person accepted or waived: GitHub ignores SARIF's suppressions, and would show those as alerts. */
export function auditResults(report: Report, base: string): Result[] {
  return shownFindings(report).flatMap((finding) => (finding.waiver ? [] : resultOf(finding, report, base)));
}

interface Verdicts extends Pick<Batch, 'failures'> {
  readonly reports: readonly (Pick<Report, 'plan' | 'rationale'> & { readonly decision: string })[];
}

/** One run of any job, with a rule for each code among its results. */
export function logOf(results: Result[], { reports, failures }: Verdicts, base: string): Log {
  const rules = unique(results.map((result) => result.ruleId ?? ''))
    .sort()
    .map(ruleOf);
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Planproof', version: process.env.PLANPROOF_VERSION, rules } },
        originalUriBaseIds: { [BASE_ID]: { uri: pathToFileURL(join(base, sep)).href } },
        columnKind: 'utf16CodeUnits',
        artifacts: reports.map(({ plan, decision, rationale }) => ({
          location: artifact(plan.path, base),
          roles: ['analysisTarget'],
          properties: { decision, rationale },
        })),
        invocations: [
          {
            executionSuccessful: !failures.length,
            toolExecutionNotifications: failures.map(({ path, message }) => ({
              level: 'error',
              message: plain(message),
              locations: [{ physicalLocation: { artifactLocation: artifact(path, base) } }],
            })),
          },
        ],
        results,
      },
    ],
  };
}

function ruleOf(id: string): ReportingDescriptor {
  const title = id.replaceAll('-', ' ').replace(/^./, (first) => first.toUpperCase());
  const { meaning = title, help = AUDIT_HELP } = RULES.get(id) ?? {};
  return {
    id,
    shortDescription: { text: title },
    fullDescription: { text: meaning },
    help: { text: `${meaning} ${help}` },
  };
}

function resultOf(finding: Finding, report: Report, base: string): Result {
  const { code, classification, target, message, range, fix, model } = finding;
  const artifactLocation = artifact(report.plan.path, base);
  const related = finding.evidence.flatMap((evidence): Location[] =>
    evidence.kind === 'code' || evidence.kind === 'plan'
      ? [
          {
            physicalLocation: {
              artifactLocation:
                evidence.kind === 'code' ? artifact(join(report.root, evidence.file), base) : artifactLocation,
              region: { startLine: evidence.line },
            },
            message: plain(evidenceText(evidence, 'plan')),
          },
        ]
      : [],
  );
  return {
    ruleId: code,
    level: LEVELS[decisionFor(finding)],
    message: plain(model ? `${message} (Judged by ${model}.)` : message),
    locations: [{ physicalLocation: { artifactLocation, region: region(range) } }],
    relatedLocations: related.map((location, id) => ({ id, ...location })),
    fixes: fix?.certain
      ? [
          {
            description: plain(fix.title),
            artifactChanges: [
              {
                artifactLocation,
                replacements: [{ deletedRegion: region(fix.range), insertedContent: { text: fix.newText } }],
              },
            ],
          },
        ]
      : undefined,
    properties: { classification, target },
  };
}

export function artifact(path: string | undefined, base: string): ArtifactLocation {
  if (path === undefined) return { uri: 'stdin' };
  const inner = pathWithin(base, path);
  return inner === undefined
    ? { uri: pathToFileURL(path).href }
    : { uri: inner.split('/').map(encodeURIComponent).join('/'), uriBaseId: BASE_ID };
}

function region({ start, end }: Range): Region {
  return { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
}

/** In a SARIF message `[text](target)` is a link, and a plan's text must not become one. */
export function plain(text: string): { text: string } {
  return { text: text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text };
}

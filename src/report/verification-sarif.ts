import { join } from 'node:path';
import type { Location, Log, Result } from 'sarif';
import type { Place, Verification } from '../verify/report';
import { artifact, logOf, plain } from './sarif';

export function verificationSarif(report: Verification, base: string): Log {
  return logOf(verificationResults(report, base), { reports: [report], failures: [] }, base);
}

/** Each gap at its line of the plan, and each unplanned change at its file. */
export function verificationResults(report: Verification, base: string): Result[] {
  const { root, plan, steps, unplanned, unplannedDeclarations } = report;
  const at = (path: string | undefined, startLine = 1): Location => ({
    physicalLocation: { artifactLocation: artifact(path, base), region: { startLine } },
  });
  const inCode = ({ path, line }: Place): Location => at(join(root, path), line);
  const gaps = steps.flatMap(({ gaps }) =>
    gaps.map(({ code, message, line, target, place }): Result => ({
      ruleId: code,
      level: 'error',
      message: plain(message),
      locations: [at(plan.path, line)],
      relatedLocations: place && place.change !== 'absent' ? [{ id: 0, ...inCode(place) }] : [],
      properties: { target },
    })),
  );
  const extras = [...unplanned, ...unplannedDeclarations].map((change): Result => ({
    ruleId: 'name' in change ? 'unplanned-declaration' : 'unplanned-change',
    level: 'warning',
    message: plain(change.message),
    locations: [inCode(change)],
  }));
  return [...gaps, ...extras];
}

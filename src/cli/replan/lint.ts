import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { loadPlanFile } from '../../plan/input';
import { type LintReport, lintSpec, lintText } from '../../replan/lint';
import { SPEC_FILE } from '../../replan/units';
import { rootFor } from '../root';
import { print, printJson } from '../terminal';
import { openWorkspace } from './workspace';

export interface LintOptions {
  readonly root?: string;
  readonly format: 'text' | 'json';
}

export async function runLint(spec: string, options: LintOptions): Promise<void> {
  const path = await specAt(spec);
  const report = await lintFile(await rootFor(options.root), path);
  if (options.format === 'json') printJson(report);
  else print(lintText(report, path));
  process.exitCode = report.verdict === 'PASS' ? 0 : 1;
}

/** A folder stands for the SPEC in it. */
export async function specAt(path: string): Promise<string> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ? join(path, SPEC_FILE) : path;
}

export async function lintFile(root: string, path: string): Promise<LintReport> {
  return lintSpec((await loadPlanFile(path)).text, (await openWorkspace(root)).settings);
}

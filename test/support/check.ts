import assert from 'node:assert/strict';
import { auditPlan } from '../../src/audit/audit';
import { CATALOGUE, type FindingCode } from '../../src/audit/catalogue';
import { alarmsOf } from '../../src/audit/decision';
import type { Report } from '../../src/audit/report';
import { openCodebase } from '../../src/codebase/codebase';
import { loadPlanFile } from '../../src/plan/input';
import { memoryCodebase } from './memory';

/** Takes a template's common indentation away. `´` stands for a backtick. */
export function text(template: string) {
  const lines = template.replace(/^\n|\n *$/g, '').split('\n');
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/[^ ]/)));
  return `${lines
    .map((line) => line.slice(indent))
    .join('\n')
    .replaceAll('´', '`')}\n`;
}

/** A fixture holds several files, each under a `//- path` line. The first is the plan. */
export function filesOf(fixture: string) {
  const [, ...parts] = text(fixture).split(/^\/\/- (.+)\n/m);
  return Object.fromEntries(parts.flatMap((part, index) => (index % 2 ? [] : [[part, parts[index + 1]!]])));
}

/**
 * Audits a fixture's plan, and expects exactly the alarms that it marks: a line of carets under the words, then the
 * class and code, and after a colon a part of the message. `>` in place of carets marks an alarm on that line.
 */
export async function check(fixture: string) {
  const files = filesOf(fixture);
  const path = Object.keys(files)[0]!;
  const lines: string[] = [];
  const expected: { line: number; place?: string; kind: string; message: string }[] = [];
  for (const line of files[path]!.split('\n')) {
    const [, indent = '', carets, kind, message = ''] =
      /^( *)(\^+|>) ((?:stale|risky|unsupported|missing) [a-z-]+)(?:: (.*))?$/.exec(line) ?? [];
    if (!kind) lines.push(line);
    else
      expected.push({
        line: lines.length,
        place: carets === '>' ? undefined : `${indent.length + 1}-${indent.length + carets!.length + 1}`,
        kind,
        message,
      });
  }
  const plan = lines.join('\n');
  const report = await auditPlan(
    { text: plan, origin: 'file', path: `/shop/${path}` },
    memoryCodebase({ ...files, [path]: plan }),
  );
  // A fault's later mentions are marked too.
  const alarms = report.items.flatMap(({ findings }) =>
    findings.filter(({ classification }) => classification !== 'correct'),
  );
  for (const { code, classification, waiver } of alarms) {
    const classes: readonly string[] = CATALOGUE[code as FindingCode][0];
    assert.ok(waiver || classes.includes(classification), `The catalogue has no ${classification} ${code}.`);
  }
  assert.deepEqual(
    alarms.map(({ line, range, classification, code, message }, index) => ({
      line,
      place: expected[index] && !expected[index].place ? undefined : `${range.start.column}-${range.end.column}`,
      kind: `${classification} ${code}`,
      message: expected[index] && message.includes(expected[index].message) ? expected[index].message : message,
    })),
    expected,
  );
  return report;
}

export function codesOf(report: Report) {
  return report.items.flatMap((item) => item.findings.map((finding) => finding.code));
}

export function alarmsIn(report: Report) {
  return alarmsOf(report).map(({ classification, code, target }) => `${classification} ${code} ${target}`);
}

export async function auditOnDisk(root: string, plan = `${root}/plan.md`) {
  return auditPlan(await loadPlanFile(plan), openCodebase(root));
}

export function numberedLines(count: number, at: Record<number, string> = {}) {
  return `${Array.from({ length: count }, (_, index) => at[index + 1] ?? `const value${index + 1} = ${index};`).join('\n')}\n`;
}

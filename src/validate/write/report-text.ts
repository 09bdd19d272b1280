import { groupBy } from '../../base/collections';
import { shorten } from '../../base/words';
import { printableLine } from '../../base/printable';
import { AUDITOR_LABELS, cite, countOf, COVERAGE_LABELS, NO_SECTION, SEVERITIES } from '../labels';
import type { Snapshot } from '../read/snapshot';
import type { Finding, Validation } from '../result';
import { bullets, inline } from '../../base/markdown';
import { document, tableIfAny } from './document';
import { sensitiveContent } from './snapshot-text';

/** The six lines that end every run. */
export function closingLines({ status, report, sections, findings, questions, reason }: Validation): string[] {
  return [
    `AUDIT: ${status}`,
    `Output: ${report ?? 'not written'}`,
    `Sections covered: ${sections.length}`,
    `Findings: ${SEVERITIES.map((severity) => `${severity}=${countOf(findings, severity)}`).join(', ')}`,
    `Open questions: ${questions.length}`,
    `Reason: ${reason}`,
  ].map(printableLine);
}

export function findingText({ message, alternative, model }: Finding): string {
  return [message, alternative && `Smaller: ${alternative}`, model && `(Judged by ${model}.)`]
    .filter(Boolean)
    .join(' ');
}

/** `nameOf` shortens a path, so that a committed report holds no one's home folder. */
export function reportText(validation: Validation, snapshot: Snapshot, nameOf: (path: string) => string): string {
  const { findings, requirements, claims } = validation;
  const entry = (finding: Finding): string =>
    `**${finding.severity}**, ${AUDITOR_LABELS[finding.auditor]}${finding.line ? `, line ${finding.line}` : ''}: ${inline(findingText(finding))}`;
  const bySection = groupBy(
    findings.filter((finding) => finding.line),
    (finding) => finding.section || NO_SECTION,
  );
  const body = document(`Audit: ${validation.plan.title}`, {
    'Audit Scope': bullets(
      [
        `Plan: ${nameOf(validation.plan.path)}`,
        `Snapshot: ${nameOf(validation.snapshot ?? '')}`,
        `Request: ${validation.request.join(', ')}`,
        ...validation.context.map(
          ({ file, role, reason }) => `Context: ${file} (${role}${reason ? `: ${reason}` : ''})`,
        ),
        `Auditors: ${validation.model ? `built-in, and ${validation.model}` : 'built-in, with no model'}`,
        ...validation.notes,
      ].map(inline),
    ),
    'Source Requirements': requirements
      .map(({ number, tag, id, text, coverage, steps, note }) =>
        [
          `${number}. [${tag}] ${id ? `${id}: ` : ''}${inline(text)}`,
          `${' '.repeat(String(number).length + 2)}- ${COVERAGE_LABELS[coverage]}${steps.length ? ` (line ${steps.join(', ')})` : ''}. ${inline(note)}`,
        ].join('\n'),
      )
      .join('\n'),
    'Technical Evidence Review': tableIfAny(
      ['Line', 'Claim', 'Evidence', 'Source'],
      claims.map(({ line, text, evidence, source }) => [
        line,
        text,
        evidence,
        source ? `${source.file}:${source.line}: ${source.text}` : '',
      ]),
    ),
    'Findings By Plan Section': [...bySection]
      .map(([section, own]) => `### ${inline(section)}\n\n${bullets(own.map(entry))}`)
      .join('\n\n'),
    'Requirement Gaps': bullets([
      ...findings.filter((finding) => finding.requirement).map(entry),
      ...requirements
        .filter(({ coverage }) => coverage === 'open')
        .map((trace) => `Not traced, and so an open question: ${cite(trace)} ${inline(shorten(trace.text, 160))}`),
    ]),
    'Audit Summary': tableIfAny(
      ['Category', 'Critical', 'Warning', 'Info'],
      Object.entries(AUDITOR_LABELS).map(([auditor, label]) => [
        label,
        ...SEVERITIES.map((severity) =>
          countOf(
            findings.filter((finding) => finding.auditor === auditor),
            severity,
          ),
        ),
      ]),
    ),
    'Resolved Assumptions': bullets(
      validation.assumptions
        .filter(({ state, answered }) => answered || state === 'verified' || state === 'disproved')
        .map(({ line, text, state, note }) => `Line ${line}, ${state}: ${inline(`"${text}" ${note}`)}`),
    ),
    'Open Questions': bullets(
      validation.questions.map(
        ({ key, line, prompt, detail, proposed }) =>
          `${key}${line ? `, line ${line}` : ''}: ${inline(`${prompt} ${detail}`)}${proposed ? ` Proposed: ${proposed}.` : ''}`,
      ),
    ),
    'Sensitive Content Handling': sensitiveContent(snapshot),
  });
  return `${body}\n---\n\n${closingLines({ ...validation, report: nameOf(validation.report ?? '') })
    .map(inline)
    .join('\n')}\n`;
}

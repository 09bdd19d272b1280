import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { openCodebase } from '../../src/codebase/codebase';
import type { Validation } from '../../src/validate/result';
import type { ValidateHost, ValidateInput } from '../../src/validate/run';
import { validatePlan } from '../../src/validate/validate';
import { scriptedAsker } from '../support/asker';
import { type Files, scratchFolder } from '../support/scratch';

export const REQUEST = 'Export invoices as CSV. Filter the export by date range.';

export const PLAN = `# Invoice export

## Steps
1. Add \`toCsv()\`, which exports invoices as CSV.
2. Filter the export by a date range.
3. Write tests for both.
`;

export const KIRO_REQUIREMENTS = `# Requirements

## Introduction
The shop should feel fast.

### Requirement 1: Export
**User Story:** As a clerk, I want a file of invoices.

#### Acceptance Criteria
1. WHEN the clerk asks THEN the shop SHALL write the invoices as CSV
2. IF there is no invoice THEN the shop SHALL say so

### Requirement 2: Notice
#### Acceptance Criteria
1. WHEN an export ends THEN the shop SHALL mail the owner
`;

export const KIRO_TASKS = `# Implementation Plan

- [ ] 1. Exporter
- [ ] 1.1 Write the CSV writer
  - _Requirements: 1.1_
- [ ] 1.2 Say so where there is no invoice
  - _Requirements: 1.2_
- [ ] 2. Send the notice
  - _Requirements: 2.1_
`;

export const SPEC = `# Feature Specification: Export

### User Story 1 - Export invoices (Priority: P1)
### User Story 2 - Schedule exports (Priority: P2)

## Requirements
- **FR-001**: The exporter MUST write invoices as CSV.
- **FR-002**: Totals MUST be rounded half to even.

## Success Criteria
- **SC-001**: Clerks are happier.
`;

export const SPEC_TASKS = `# Tasks: Export

## Phase 1: Foundational (blocks US1–US2)
- [ ] T001 Check that the build is green

## Phase 2: User Story 1 - Export invoices
- [ ] T002 [US1] Write invoices as CSV in the exporter (FR-001)
- [ ] T003 [US1] Round the totals (FR-002)
- [ ] T004 [US1] Add the export route, which US2 calls too

## Phase 3: User Story 2 - Schedule exports
- [ ] T005 [US2] Run the export each night
`;

export const OPENSPEC = {
  'proposal.md': `## Why
Clerks retype totals.

## What Changes
- Export invoices as CSV
- Print a receipt footer

## Capabilities
### Modified Capabilities
None.
`,
  'specs/export/spec.md': `## ADDED Requirements
### Requirement: CSV export
The shop SHALL export invoices as CSV.

#### Scenario: Some invoices
- **WHEN** the clerk runs \`shop export\`
- **THEN** a header and one row for each invoice are written

### Requirement: Date filter
The shop SHALL filter by a date range.

#### Scenario: A month
- **WHEN** the clerk gives \`--from\` and \`--to\`
- **THEN** other days are left out

## REMOVED Requirements
### Requirement: Fax delivery
**Reason**: Nobody has a fax.
`,
  'tasks.md': `## 1. Implementation
- [ ] 1.1 Implement \`shop export\`, which writes invoices as CSV
- [ ] 1.2 Filter by date range with \`--from\` and \`--to\`
- [ ] 1.3 Write the header row
- [ ] 1.4 Remove fax delivery
- [ ] 1.5 Print the receipt footer

## 2. Validation
- [ ] 2.1 Run \`npm test\`
`,
};

export const without = (text: string, pattern: RegExp) => text.replace(pattern, '');

type Folder = ReturnType<typeof scratchFolder>;

/** Validates `plan.md` of a folder, and fails where the plan's bytes change. Paths are relative to the folder. */
export async function validateIn(folder: Folder, input: Partial<ValidateInput> = {}, host: Partial<ValidateHost> = {}) {
  const at = (path?: string) => (path === undefined || path.includes('://') ? path : folder.path(path));
  const plan = folder.path(input.plan ?? 'plan.md');
  const bytes = () => (existsSync(plan) && input.plan !== '.' ? readFileSync(plan) : undefined);
  const before = bytes();
  try {
    return await validatePlan(
      {
        ...input,
        plan,
        requestFile: at(input.requestFile),
        snapshot: at(input.snapshot),
        output: at(input.output),
        context: input.context?.map((path) => at(path)!),
      },
      {
        codebase: openCodebase(folder.root),
        asker: nobody(),
        hints: { overwrite: 'Use overwrite.', request: () => 'Give a request.' },
        ...host,
      },
    );
  } finally {
    assert.deepEqual(bytes(), before, 'the plan was changed');
  }
}

export const nobody = () =>
  scriptedAsker(
    Object.fromEntries(['overwrite', 'request', 'proposals'].map((name) => [`validate.${name}`, undefined])),
  );

export function check(plan: string | Buffer, request: string, more: Files = {}, input: Partial<ValidateInput> = {}) {
  return validateIn(scratchFolder({ 'plan.md': plan, ...more }), { request, context: Object.keys(more), ...input });
}

/** As `check`, for a person who confirms every proposal. */
export function confirmed(
  plan: string | Buffer,
  request: string,
  more: Files = {},
  input: Partial<ValidateInput> = {},
) {
  return check(plan, request, more, { confirm: true, ...input });
}

export const coverageOf = ({ requirements }: Validation) =>
  requirements.map(({ id, number, coverage }) => `${id ?? number} ${coverage}`);
export const findingsOf = ({ findings }: Validation) =>
  findings.map(({ severity, auditor, line }) => `${severity} ${auditor} ${line ?? '-'}`);
export const keysOf = ({ questions }: Validation) => questions.map(({ key }) => key.split('-')[0]);

import { openCodebase } from '../../src/codebase/codebase';
import { proposeReplan, type ReplanHost } from '../../src/replan/propose';
import { routeUnit } from '../../src/replan/router';
import { unitSettings } from '../../src/replan/settings';
import { scriptedAsker } from '../support/asker';
import type { Files } from '../support/scratch';

export const UNIT = 'docs/features/12-cart-tax';
export const SPEC_PATH = `${UNIT}/SPEC.md`;
export const LEDGER_PATH = `${UNIT}/review-findings.md`;

export const SPEC = `# 12 — Cart tax

artifactRevisionId: \`12-plan-1\`

## Phases

### P1 — Tax on the cart total

Layer: \`domain\`. Done-when: \`npm test -- cart\` → exit 0.

- [x] Add \`taxOf\` to \`src/domain/tax.ts\`

### P2 — Hardening & PR

Layer: \`hardening\`. Done-when: \`npm test\` → exit 0.

- [ ] Run the whole suite
- [ ] Open the pull request with \`gh pr create\`

## Amendments

| date | artifact revision | change | authority |
|---|---|---|---|
| 2026-03-02 | \`12-plan-1\` | First cut | user |
`;

export const HEADER = '| id | file:line | axis | severity | class | route | folded |\n|---|---|---|---|---|---|---|\n';

export function row(id: string, route: string, { at = 'src/domain/tax.ts:4', kind = 'fix-now', folded = 'no' } = {}) {
  return `| ${id} | ${at} | code | high | ${kind} | ${route} | ${folded} |`;
}

export const ledger = (...rows: string[]) => `${HEADER}${rows.join('\n')}\n`;

export const ROUNDING = row('F3', 'replan-in-unit: round the tax once per invoice');

export function unitFiles(more: Files = {}): Files {
  return {
    'docs/features/ROADMAP.md':
      '| NN | Slug | Status | Depends on | Summary |\n|---|---|---|---|---|\n| 12 | cart-tax | `in-progress` | — | Tax |\n',
    [SPEC_PATH]: SPEC,
    [`${UNIT}/ACCEPTANCE.md`]: '# Acceptance\n\n1. An invoice shows its tax.\n',
    [`${UNIT}/progress.md`]: '# Progress\n',
    [LEDGER_PATH]: ledger(
      row('F1', 'fold: name the rate', { folded: 'yes' }),
      row('F2', 'fold: drop the unused import'),
      ROUNDING,
    ),
    'src/domain/tax.ts': 'export const taxOf = (cents: number) => Math.round(cents * 0.2);\n',
    'src/api/invoice.ts': 'export const invoiceRoute = "/invoice";\n',
    ...more,
  };
}

export const workspaceAt = (root: string) => ({ root, settings: unitSettings() });

export async function propose(root: string, host: Partial<ReplanHost> = {}) {
  const workspace = workspaceAt(root);
  return proposeReplan(workspace, await routeUnit(workspace, '12'), {
    asker: scriptedAsker(),
    codebase: openCodebase(root),
    ...host,
  });
}

import assert from 'node:assert/strict';
import fc from 'fast-check';
import { briefing } from '../../src/agents/briefing';
import { BRIEFING_LENGTH } from '../../src/base/briefing-text';
import { reportText } from '../../src/report/text';
import { EVERY_KIND, finding, reportOf } from './sample';

describe('a report as text', () => {
  it("reads like a compiler's output", () => {
    assert.equal(
      reportText(reportOf(EVERY_KIND), 'plan.md'),
      `\
plan.md:3: stale: It was renamed. [file-renamed]
    src/b é.ts:8: export const b = 1;
    commit 01234567: Rename a
    plan.md:1: Keep a
    fix: Change to src/b.ts
plan.md:4: missing: No such file. [file-not-found]
    Looked among 3 files
    possible fix: Change to src/c.ts
plan.md:5: stale: It moved. [line-moved]
    harmless: Only the line is off.
plan.md:6: waived: No such file. [file-not-found]
    reason: Generated
plan.md:7: risky: It races. [judged]
    judged by scripted, not looked up

plan.md: reject: ${reportOf(EVERY_KIND).rationale}
  Items: 1 missing, 1 risky, 2 stale, 2 correct. Codebase: /shop`,
    );
  });

  it('lets no text of a plan or a repository control the terminal or add a line', () => {
    const text = fc
      .string({ unit: fc.constantFrom('a', '\n', '\r', '\x1b', '[', '\x07', '\x9b', '\u202E', '\b') })
      .map((rest) => `x${rest}`);
    fc.assert(
      fc.property(text, (odd) => {
        const printed = reportText(
          reportOf([
            finding(1, {
              message: odd,
              evidence: [
                { kind: 'code', file: odd, line: 1 },
                { kind: 'search', text: odd },
              ],
            }),
          ]),
          odd,
        );
        assert.equal(printed.split('\n').length, 6);
        assert.doesNotMatch(printed.replaceAll('\n', ''), /[\p{Cc}\u202E]/u);
      }),
      { seed: 4 },
    );
  });
});

describe('a report for an agent', () => {
  it('fits what a hook may say, puts what blocks first, and counts what it leaves out', () => {
    const harmless = Array.from({ length: 300 }, (_none, index) =>
      finding(index + 1, { classification: 'stale', rationale: 'Harmless.' }),
    );
    const text = briefing(reportOf([...harmless, finding(301, { message: 'x'.repeat(20_000) })]));
    assert.ok(text.length <= BRIEFING_LENGTH);
    const shown = text.match(/^plan:\d+/gm)!;
    assert.equal(shown[0], 'plan:301');
    assert.ok(text.endsWith(`… and ${301 - shown.length} more findings.`));
  });

  it("says that its approve is not the person's", () => {
    assert.match(
      briefing(reportOf([finding(1, { classification: 'correct' })])),
      /approve\.[^]*only the user can approve/,
    );
  });
});

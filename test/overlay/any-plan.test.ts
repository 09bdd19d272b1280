import assert from 'node:assert/strict';
import fc from 'fast-check';
import { auditPlan } from '../../src/audit/audit';
import { reportSchema } from '../../src/audit/report';
import { PlanproofError } from '../../src/base/errors';
import { withNewlines } from '../../src/base/text-file';
import { textOf } from '../../src/codebase/codebase';
import { applyEdits } from '../../src/overlay/apply';
import { runsOf } from '../../src/overlay/mapped-text';
import { readPlan } from '../../src/plan/read-plan';
import { verificationSchema } from '../../src/verify/report';
import { verifyPlan } from '../../src/verify/verify';
import { memoryCodebase } from '../support/memory';
import { BYSTANDERS, plansWithCode } from './generated-plans';

/** For a longer run: FUZZ_SEED=2 FUZZ_TIMES=50 npx mocha test/overlay/any-plan.test.ts --timeout 0 */
const [SEED, TIMES] = [Number(process.env.FUZZ_SEED ?? 1), Number(process.env.FUZZ_TIMES ?? 1)];

function forAnyPlan(runs: number, holds: (source: string, files: Record<string, string>) => Promise<void>) {
  return fc.assert(
    fc.asyncProperty(plansWithCode, ({ source, files }) => holds(source, files)),
    { seed: SEED, numRuns: runs * TIMES },
  );
}

async function apply(source: string, files: Record<string, string>) {
  const plan = readPlan(source, 'plan.md');
  return { plan, overlay: await applyEdits(plan.edits, memoryCodebase(files), (path) => [path]) };
}

/** Marks of a diff are blanked, and an elision may become a name. */
function assertCopied(copy: string, source: string, offset: number) {
  const original = source.slice(offset, offset + copy.length);
  assert.equal(
    copy.replace(/[ _]/g, (_, at) => original[at] ?? ''),
    original,
  );
  assert.equal(original.length, copy.length);
}

/** A text that names nothing to do is refused. */
function unlessRefused(error: unknown) {
  if (!(error instanceof PlanproofError)) throw error;
}

describe('any plan with code', () => {
  it('gives edits whose code stands at its offsets, inside its item', () =>
    forAnyPlan(200, async (source) => {
      const plan = readPlan(source, 'plan.md');
      for (const edit of plan.edits) {
        assert.ok(edit.item.start <= edit.at.start && edit.at.start <= edit.at.end && edit.at.end <= edit.item.end);
        if (edit.subject !== 'code') continue;
        for (const side of [edit.code, edit.old]) if (side) assertCopied(side.text, plan.text, side.start);
      }
    }));

  it('leaves files that map back to the edit or the file that each character came from, and touches no other', () =>
    forAnyPlan(200, async (source, files) => {
      const { plan, overlay } = await apply(source, files);
      for (const [path, content] of overlay.files) {
        if (!content) continue;
        assert.equal(runsOf(content).at(-1)?.end ?? 0, content.text.length);
        // A file that was moved has the text of the one under test.
        const today = withNewlines(files[path] ?? Object.values(files).at(-1)!);
        for (const { source: from, start, end, offset } of runsOf(content)) {
          const copy = content.text.slice(start, end);
          if (from === 'file') assert.equal(copy, today.slice(offset, offset + copy.length));
          else if (from) {
            assertCopied(copy, plan.text, offset);
            assert.ok(from.edit.item.start <= offset && offset + copy.length <= from.edit.item.end);
          }
        }
      }
      for (const [path, text] of Object.entries(BYSTANDERS)) assert.equal(await textOf(overlay.after, path), text);
      for (const [path, text] of Object.entries(files))
        assert.equal(await textOf(overlay.before, path), withNewlines(text));
    }));

  it('leaves the same files when it is saved with CRLF and a byte order mark', () =>
    forAnyPlan(50, async (source, files) => {
      fc.pre(!/\r|^\ufeff/.test(source));
      const left = async (text: string) =>
        [...(await apply(text, files)).overlay.files].map(([path, content]) => [path, content?.text]);
      assert.deepEqual(await left(`\ufeff${source.replaceAll('\n', '\r\n')}`), await left(source));
    }));

  it('is audited and verified, with each finding on a line of its item', () =>
    forAnyPlan(60, async (text, files) => {
      const input = { text, origin: 'inline' } as const;
      const report = await auditPlan(input, memoryCodebase(files)).then(reportSchema.parse, unlessRefused);
      for (const { line, endLine, findings } of report?.items ?? [])
        for (const { range } of findings) assert.ok(line <= range.start.line && range.end.line <= endLine);
      await verifyPlan(input, memoryCodebase(files)).then(verificationSchema.parse, unlessRefused);
    }));
});

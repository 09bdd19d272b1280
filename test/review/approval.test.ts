import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, rmSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { loadPlanFile } from '../../src/plan/input';
import { clearApproval, readApproval, recordApproval } from '../../src/review/approval';
import { type Files, scratchFolder } from '../support/scratch';

const TEXT = '# Plan: A\n\n- [x] Done\n- [ ] First\n  1. [ ] Second\n\n```md\n- [ ] Sample\n```\n';

async function approved(plan: string | Buffer, more: Files = {}) {
  const folder = scratchFolder({ 'PLAN.md': plan, ...more });
  const slice = { root: folder.root, slice: 'A', planPath: folder.path('PLAN.md') };
  await recordApproval(slice, await loadPlanFile(slice.planPath));
  const stateWith = async (text: string | Buffer) => {
    folder.write({ 'PLAN.md': text });
    return (await readApproval(folder.root)).state;
  };
  return { folder, slice, stateWith, session: () => JSON.parse(folder.read('.bcc/session.json')) };
}

describe('an approval', () => {
  const ENCODINGS: Record<string, (text: string) => Buffer> = {
    'UTF-8': (text) => Buffer.from(text),
    'CRLF with a BOM': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
    'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  };
  for (const [name, saved] of Object.entries(ENCODINGS)) {
    it(`holds the hash of the bytes, and survives only the ticking of boxes, in ${name}`, async () => {
      const { stateWith, session } = await approved(saved(TEXT));
      assert.equal(session().plan_sha256, createHash('sha256').update(saved(TEXT)).digest('hex'));
      assert.equal(
        await stateWith(saved(TEXT.replace('[ ] First', '[x] First').replace('[ ] Second', '[X] Second'))),
        'approved',
      );
      for (const [from, to] of [
        ['[x] Done', '[ ] Done'],
        ['[ ] Sample', '[x] Sample'],
        ['[ ] First', '[x] First!'],
        ['[ ] First', '[-] First'],
      ]) {
        assert.equal(await stateWith(saved(TEXT.replace(from, to))), 'void', to);
      }
      assert.equal(await stateWith(saved(TEXT)), 'approved');
    });
  }

  it('is void after any one character is added', async () => {
    const { folder } = await approved(TEXT);
    await fc.assert(
      fc.asyncProperty(fc.nat(TEXT.length), fc.constantFrom(...'x []-\n'), async (at, character) => {
        assert.equal(
          (await readApproval(folder.root, undefined, TEXT.slice(0, at) + character + TEXT.slice(at))).state,
          'void',
        );
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('is for its own plan only, and void once that is removed', async () => {
    const { folder } = await approved(TEXT, { 'other.md': TEXT });
    assert.equal((await readApproval(folder.root, folder.path('other.md'))).state, 'none');
    rmSync(folder.path('PLAN.md'));
    assert.match((await readApproval(folder.root)).message, /was removed/);
  });

  it("keeps the session's other fields when it is written and cleared", async () => {
    const { folder, slice, session } = await approved(TEXT, {
      '.bcc/session.json': '{ "version": 1, "wrap_up": { "done": false }, "notes": "Mine" }',
    });
    await clearApproval(slice, 'idle');
    assert.deepEqual(session(), {
      version: 1,
      wrap_up: { done: false },
      notes: 'Mine',
      active_slice: 'A',
      plan_path: 'PLAN.md',
      plan_sha256: '',
      approved_at: '',
      approved_for: 'none',
      status: 'idle',
    });
    assert.equal((await readApproval(folder.root)).state, 'none');
  });

  it('refuses a damaged or newer session, and a link that leaves the workspace', async () => {
    await assert.rejects(approved(TEXT, { '.bcc/session.json': '{ "status": ' }), { code: 'damaged' });
    await assert.rejects(approved(TEXT, { '.bcc/session.json': '{ "version": 2 }' }), { code: 'newer-version' });
    const [folder, elsewhere] = [scratchFolder(), scratchFolder()];
    symlinkSync(elsewhere.root, folder.path('.bcc'));
    await assert.rejects(
      clearApproval({ root: folder.root, slice: 'A', planPath: folder.path('PLAN.md') }, 'idle'),
      /leads outside/,
    );
    assert.deepEqual(readdirSync(elsewhere.root), []);
  });
});

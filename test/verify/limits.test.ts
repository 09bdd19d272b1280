import assert from 'node:assert/strict';
import { LIMITS } from '../../src/base/limits';
import { verificationLook } from '../../src/report/verification-looks';
import { gapsIn, planned, statusesIn } from '../support/verify';

const CODE = 'export function roundPrice(cents: number) {\n  return Math.round(cents);\n}\n';
const withCode = (code: string) =>
  planned(
    `//- plan.md\n# Prices\n\n## Task 1: Round\n\nCreate \`src/round.ts\`:\n\n\`\`\`ts\n${code}\`\`\`\n\n## Task 2: Tell\n\nCreate \`zone/notes.md\`.\n`,
  );
const WORK = { 'src/round.ts': CODE, 'zone/notes.md': 'Prices are round.\n' };

describe('verify past a limit', () => {
  const verify = withCode(CODE);
  const filesIn = (folder: string) =>
    Object.fromEntries(Array.from({ length: LIMITS.changedFiles }, (_, index) => [`${folder}/${index}.css`, '']));

  it('reads the planned files first of too many, and does not call the work complete', async () => {
    const report = await verify({ ...filesIn('assets'), ...WORK });
    assert.deepEqual([report.decision, ...statusesIn(report)], ['unchecked', 'done', 'done']);
    assert.equal(verificationLook(report).label, 'Not checked in full');
    assert.match(report.rationale, /2 changed files not read/);
    assert.match(report.notes.join(), /limit of 3,000, so 2 files went unread, from assets\//);
  });

  it('does not hold unread vendored files against the work', async () => {
    assert.equal((await verify({ ...filesIn('vendor'), ...WORK })).decision, 'complete');
  });

  it('leaves a step unchecked whose file is too large to read', async () => {
    const report = await verify({ ...WORK, 'src/round.ts': CODE.padEnd(LIMITS.sourceBytes + 1) });
    assert.deepEqual([report.decision, ...statusesIn(report)], ['unchecked', 'unchecked', 'done']);
    assert.match(report.notes.join(), /src\/round\.ts was not read, since it is larger than the limit of 4 MB/);
  });

  it('leaves a step unchecked whose block is too long, and still finds its other gaps', async () => {
    const long = withCode(`${CODE}//${' -'.repeat(LIMITS.blockCharacters)}\n`);
    const report = await long(WORK);
    assert.deepEqual([report.decision, ...statusesIn(report)], ['unchecked', 'unchecked', 'done']);
    assert.match(report.notes.join(), /line \d was not checked: it is longer than the limit/);
    assert.deepEqual(gapsIn(await long({ ...WORK, 'src/round.ts': null })), ['file-not-created src/round.ts']);
  });
});

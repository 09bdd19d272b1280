import assert from 'node:assert/strict';
import fc from 'fast-check';
import { decodeText, encodeText } from '../../src/base/text-file';
import { readFileSync } from 'node:fs';
import { appendPhases } from '../../src/replan/append';
import { applyReplan } from '../../src/replan/apply';
import type { Draft } from '../../src/replan/draft';
import { layerMap } from '../../src/replan/layers';
import { readSpec } from '../../src/replan/spec';
import { scriptedAsker } from '../support/asker';
import { scratchFolder } from '../support/scratch';
import { ledger, LEDGER_PATH, propose, row, SPEC, SPEC_PATH, unitFiles, workspaceAt } from './fixtures';

const DRAFT: Draft = {
  finding: 'F3',
  title: 'Round once',
  layer: 'domain',
  tasks: ['Round once'],
  command: 'npm test',
  outcome: 'exit 0',
};
const append = (text: string) => appendPhases(text, [DRAFT], { date: '2026-04-01', revision: 'r2' }, layerMap({})).text;
const order = (text: string) =>
  readSpec(text)
    .phases.map(({ id }) => id)
    .join(' ');
const RECORD = 'Phase-lint: PASS (8/8) · fingerprint P3:domain:1:round-once';

describe('appending phases', () => {
  it('puts them before a hardening phase that has not run, and logs the revision', () => {
    const phase = `### P3 — Round once\n\nLayer: \`domain\`. Done-when: \`npm test\` → exit 0.\n\n- [ ] Round once (finding F3)\n\n${RECORD}\n\n`;
    const expected = SPEC.replace('12-plan-1', 'r2').replace('### P2', `${phase}### P2`);
    assert.equal(
      append(SPEC),
      `${expected}| 2026-04-01 | \`r2\` | Added P3 (finding F3). | user, through Planproof replan |\n`,
    );
  });

  it('puts them after one that has begun, with a fresh one', async () => {
    const proposal = await propose(
      scratchFolder(unitFiles({ [SPEC_PATH]: SPEC.replace('- [ ] Run', '- [x] Run') })).root,
    );
    assert.equal(order(proposal!.text), 'P1 P2 P3 P4');
    assert.deepEqual([proposal!.phases[1]!.title, proposal!.phases[1]!.command], ['Hardening & PR', 'npm test']);
    assert.match(proposal!.notes.join(), /blocks earlier phases.*: P2\./);
  });

  it('continues from the highest number, also one that only a lint record still holds', () => {
    assert.equal(order(append(SPEC.replace('P1 —', 'P9 —'))), 'P9 P10 P2');
    assert.equal(order(append(`${SPEC}\nfingerprint P6:api:1:gone\n`)), 'P1 P7 P2');
  });

  it('records the lint under ### Phase-lint where the SPEC has it', () => {
    const text = append(SPEC.replace('### P1', '### Phase-lint\n\n- P1 passed\n\n### P1'));
    assert.ok(text.includes(`- P1 passed\n- ${RECORD}\n\n### P1`));
    assert.equal(text.split(RECORD).length, 2);
  });

  it("follows the amendment table's own columns, or starts one", () => {
    const bare = SPEC.slice(0, SPEC.indexOf('\n## Amendments'));
    assert.match(
      append(`${bare}\n## Amendments\n\n| Amendment | Date | Ticket |\n|-|-|-|`),
      /-\|\n\| Added P3 .* Artifact revision `r2`. \| 2026-04-01 \| — \|$/,
    );
    assert.match(
      append(bare),
      /create`\n\n## Amendments\n\n\| date \| artifact revision \| change \| authority \|\n\| --- .*\n\| 2026-04-01 \| `r2` /,
    );
  });

  it('leaves a revision that the SPEC only quotes', () => {
    const quoting = SPEC.replace(
      'artifactRevisionId: `12-plan-1`',
      'We reviewed artifactRevisionId: old.\n\n```\nartifactRevisionId: old\n```',
    );
    assert.equal(append(quoting).split('artifactRevisionId: old').length, 3);
    assert.match(append(`---\nartifactRevisionId: "a-1"\n---\n${quoting}`), /^---\nartifactRevisionId: "r2"\n/);
  });

  it('refuses a SPEC in which they would not be read', () => {
    assert.throws(() => append('## Phases\n\n```\nnever closed\n'), { code: 'cannot-append' });
    assert.throws(() => append('# SPEC\n'), /no "## Phases" heading/);
  });

  it('keeps all earlier content, and a second run changes nothing', async () => {
    const filler = fc.constantFrom(
      '',
      '\n',
      'Prose é 日本語 😀  \n',
      '\n---\n\n',
      '```md\n### P40 - Quoted\n- [ ] x (F1)\n```\n',
      '<!-- P7 -->\n',
      '| a | b |\n|-|-|\n',
      '\t\n',
    );
    const phase = fc.record({ closing: fc.boolean(), ticks: fc.array(fc.boolean(), { maxLength: 3 }), filler });
    const spec = fc
      .record({
        field: fc.constantFrom('', 'artifactRevisionId: OLD\n', '- **artifactRevisionId**: `OLD`\n'),
        lint: fc.constantFrom('', '### Phase-lint\n', '### Phase-lint\n\n- earlier\n'),
        phases: fc.array(phase, { maxLength: 4 }),
        tail: fc.constantFrom(
          '',
          '## Risks\nNone.\n',
          '## Amendments\n',
          '## Amendments\n| date | change |\n|-|-|\n| d | c |\n## End\n',
        ),
        filler,
        lintFirst: fc.boolean(),
      })
      .map(
        ({ field, lint, phases, tail, filler: intro, lintFirst }) =>
          `# SPEC\n${field}${intro}\n## Phases\n${lintFirst ? lint : ''}${phases
            .map(
              (one, index) =>
                `### P${2 * index + 1} — ${one.closing ? 'Hardening & PR' : 'Work'}\nLayer: ${one.closing ? 'hardening' : 'api'}. Done-when: \`make test\` passes\n` +
                `${one.ticks.map((ticked) => `- [${ticked ? 'x' : ' '}] Do it\n`).join('')}${one.filler}`,
            )
            .join('')}${lintFirst ? '' : lint}${tail}`,
      );
    const words = fc.array(
      fc.constantFrom(
        'round',
        'tax',
        '`',
        '<!--',
        '-->',
        '```',
        '\\|',
        '#',
        '*',
        '[x]',
        'or',
        '$&',
        '→',
        'P1',
        ',',
        '<b>',
        'Layer: ui',
      ),
      { maxLength: 6 },
    );
    const rows = fc.array(
      fc.tuple(words, fc.constantFrom('src/domain/tax.ts:1', 'src/api/invoice.ts + src/domain/tax.ts', '')),
      { minLength: 1, maxLength: 3 },
    );
    const marks = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe]);
    const folder = scratchFolder(unitFiles());
    const asker = scriptedAsker({
      'replan.task': 'round the tax once',
      'replan.layer': 'api',
      'replan.check': 'npm test',
    });

    await fc.assert(
      fc.asyncProperty(
        spec,
        rows,
        fc.constantFrom('\n', '\r\n'),
        fc.boolean(),
        marks,
        async (source, findings, ending, trimmed, mark) => {
          const before = (trimmed ? source.trimEnd() : source).replaceAll('\n', ending);
          const table = ledger(
            ...findings.map(([list, at], index) => row(`F${index + 1}`, `plan owner: ${list.join(' ')}`, { at })),
          );
          folder.write({ [SPEC_PATH]: encodeText(before, Uint8Array.from(mark)), [LEDGER_PATH]: table });
          const proposal = (await propose(folder.root, { asker }))!;
          await applyReplan(workspaceAt(folder.root), proposal, 'append');

          const bytes = readFileSync(folder.path(SPEC_PATH));
          assert.deepEqual([...bytes.subarray(0, mark.length)], mark);
          const after = decodeText(bytes).split(ending);
          assert.ok(after.every((line) => !/[\r\n]/.test(line)));
          let at = 0;
          for (const line of before.replace('OLD', proposal.revision).split(ending))
            assert.ok((at = after.indexOf(line, at) + 1), `lost: ${line}`);
          assert.equal(new Set(proposal.phases.flatMap(({ finding }) => finding ?? [])).size, findings.length);
          assert.equal(readSpec(after.join('\n')).phases.at(-1)!.title, 'Hardening & PR');
          assert.equal(folder.read(LEDGER_PATH), table);
          assert.equal(await propose(folder.root), undefined);
        },
      ),
      { seed: 12, numRuns: 60 },
    );
  });
});

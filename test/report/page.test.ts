import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { decide } from '../../src/audit/decision';
import type { Report } from '../../src/audit/report';
import { writeVerdictPage } from '../../src/report/page';
import { renderPage } from '../../src/report/page-view';
import { scratchFolder } from '../support/scratch';

const PAGE = 'diagrams/plan-review.html';

/** A report in which everything that comes from a plan, a repository or a model is `words`. */
function reportOf(root: string, words = 'Coupons'): Report {
  const range = { start: { line: 7, column: 1 }, end: { line: 7, column: 2 } };
  const item = {
    line: 3,
    endLine: 3,
    shape: 'list-item',
    kind: 'change',
    text: words,
    section: words,
    done: false,
    checked: true,
    mentions: [words],
  } as any;
  const evidence = [
    { kind: 'code', file: words, line: 2, excerpt: { line: 1, text: `first\n${words}` } },
    { kind: 'plan', line: 3, text: words },
    { kind: 'commit', id: words, subject: words },
    { kind: 'search', text: words },
  ];
  const finding = {
    code: 'file-not-found',
    classification: 'missing',
    target: words,
    line: 7,
    range,
    summary: words,
    message: words,
    evidence,
    model: words,
  };
  const verdict = decide([
    { ...item, findings: [] },
    { ...item, line: 7, findings: [finding] },
  ]);
  return {
    version: 1,
    root,
    plan: { title: words, path: `${root}/docs/plan.md`, origin: 'file', form: 'markdown' },
    ...verdict,
  };
}

describe('the verdict page', () => {
  it('holds the title, decision, time and items, problems first, and needs nothing else', async () => {
    const folder = scratchFolder();
    assert.equal(await writeVerdictPage(reportOf(folder.root)), folder.path(PAGE));
    const page = folder.read(PAGE);
    assert.match(
      page,
      /<h1>Coupons<\/h1>.*docs\/plan\.md.*<time.*>Reject<\/h2>.*Line 7.*<td>7<\/td>.*missing.*data-number="2".*<td>3<\/td>/s,
    );
    assert.doesNotMatch(page, /<script|<link|\b(?:src|href)=|url\(|@import/);
    assert.ok(!page.includes(folder.root));
    assert.deepEqual(readdirSync(folder.root, { recursive: true }), ['diagrams', PAGE]);
  });

  it('keeps whatever a plan says as text', () => {
    const tagsOf = (words: string) =>
      renderPage(reportOf('/shop', words), '', new Date(0))
        .replace(/<\/?code>/g, '')
        .match(/<[^>]*>/g);
    const pieces = fc.constantFrom(
      '<script>',
      '</title>',
      '</style>',
      '"',
      "'",
      '<!--',
      '<img src=x>',
      '&lt;',
      '`',
      'a',
      ' ',
    );
    fc.assert(
      fc.property(fc.array(pieces, { minLength: 1 }), (parts) =>
        assert.deepEqual(tagsOf(parts.join('')), tagsOf('plain')),
      ),
      { seed: 1 },
    );
  });

  it('replaces its own page, and no other file', async () => {
    const folder = scratchFolder();
    await writeVerdictPage(reportOf(folder.root));
    await writeVerdictPage(reportOf(folder.root, 'Refunds'));
    assert.match(folder.read(PAGE), /<h1>Refunds/);
    folder.write({ [PAGE]: '<h1>My Planproof notes</h1>' });
    await assert.rejects(writeVerdictPage(reportOf(folder.root)), {
      code: 'page-unwritable',
      message: /Planproof did not make/,
    });
    assert.equal(folder.read(PAGE), '<h1>My Planproof notes</h1>');
  });

  it('takes two writes at once in turn', async () => {
    const folder = scratchFolder();
    await Promise.all(['Coupons', 'Refunds'].map((title) => writeVerdictPage(reportOf(folder.root, title))));
    assert.match(folder.read(PAGE), /<title>\w+: (?:Coupons|Refunds)/);
  });

  it('names the cause where a file stands in place of its folder', async () => {
    await assert.rejects(writeVerdictPage(reportOf(scratchFolder({ diagrams: '' }).root)), {
      code: 'page-unwritable',
      message: /not a folder/,
    });
  });

  it('does not leave the workspace through a link', async () => {
    const [folder, outside] = [scratchFolder(), scratchFolder()];
    symlinkSync(outside.root, folder.path('diagrams'));
    await assert.rejects(writeVerdictPage(reportOf(folder.root)), { code: 'page-unwritable', message: /outside/ });
    assert.deepEqual(readdirSync(outside.root), []);
  });
});

import assert from 'node:assert/strict';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { LIMITS } from '../../src/base/limits';
import { createCodebase, openCodebase } from '../../src/codebase/codebase';
import { diskSource } from '../../src/codebase/disk-source';
import { alarmsIn, auditOnDisk } from '../support/check';
import { scratchFolder, scratchRepository } from '../support/scratch';

const FILES = {
  'plan.md': '- Update `netTotal()` in `src/cart.ts:1`.\n- Update `builtName()`.\n- Modify `src/gone.ts`.\n',
  'src/cart.ts': 'export function netTotal() {}\n',
  '.gitignore': 'dist/\n.env\n',
};
const EXPECTED = ['missing symbol-not-found builtName()', 'missing file-not-found src/gone.ts'];
const IGNORED = { 'dist/out.js': 'function builtName() {}' };
const alarms = async (root: string) => alarmsIn(await auditOnDisk(root));

describe('a codebase on disk', () => {
  it('gives the same verdicts with git, without it, and before the first commit', async () => {
    const unborn = scratchFolder({ ...FILES, ...IGNORED });
    unborn.git('init', '-q');
    for (const { root } of [
      scratchRepository({ ...FILES, ...IGNORED }),
      scratchFolder({ ...FILES, ...IGNORED }),
      unborn,
    ])
      assert.deepEqual(await alarms(root), EXPECTED);
  });

  it('searches a tracked file that an ignore rule matches', async () => {
    const repo = scratchRepository(FILES);
    repo.commit('Ignore', { '.gitignore': 'src\n', 'plan.md': '- Update `netTotal()`.\n- Update `builtName()`.\n' });
    assert.deepEqual(await alarms(repo.root), ['missing symbol-not-found builtName()']);
  });

  it('needs no git program', async () => {
    const { stdout } = await scratchRepository(FILES).cli(['audit', 'plan.md', '--format', 'json', '--no-page'], {
      env: { PATH: '' },
    });
    assert.deepEqual(alarmsIn(JSON.parse(stdout)), EXPECTED);
  });

  it('audits against an empty repository, and fails on a root that is not there', async () => {
    const plan = scratchFolder({ 'plan.md': 'Create `src/a.ts`.' }).path('plan.md');
    assert.equal((await auditOnDisk(scratchRepository().root, plan)).decision, 'approve');
    await assert.rejects(auditOnDisk(scratchFolder().path('nowhere'), plan), { code: 'codebase-unreachable' });
  });

  it('works in shallow and partial clones, fetching nothing, and in a worktree', async () => {
    const origin = scratchRepository({ ...FILES, 'src/cart.ts': '// old\nexport function netTotal() {}\n' });
    origin.commit('More', FILES);
    origin.git('config', 'uploadpack.allowFilter', 'true');
    const copies = scratchFolder();
    origin.git('clone', '-q', '--depth=1', pathToFileURL(origin.root).href, copies.path('shallow'));
    origin.git('clone', '-q', '--filter=blob:none', pathToFileURL(origin.root).href, copies.path('partial'));
    origin.git('worktree', 'add', '-q', '--detach', copies.path('worktree'));
    const objects = () => copies.git('-C', 'partial', 'count-objects', '-v');
    const before = objects();
    for (const copy of ['shallow', 'partial', 'worktree'])
      assert.deepEqual(await alarms(copies.path(copy)), EXPECTED, copy);
    assert.equal(objects(), before);
  });

  it('looks into a submodule, and says that one which is not checked out cannot be verified', async () => {
    const library = scratchRepository({ 'tax.ts': 'export function taxFor() {}\n' });
    const repo = scratchRepository({ 'plan.md': 'Modify `lib/tax.ts`.\n\nUpdate `taxFor()`.' });
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
    assert.equal((await auditOnDisk(repo.root)).counts.correct, 2);
    repo.git('submodule', 'deinit', '-q', '-f', 'lib');
    assert.deepEqual(await alarms(repo.root), [
      'unsupported not-checked-out lib/tax.ts',
      'unsupported not-checked-out taxFor()',
    ]);
    assert.match((await auditOnDisk(repo.root)).rationale, /cannot be verified: the submodule lib is not checked out/);
    repo.write({ 'plan.md': 'See `lib/tax.ts`.\n\nUpdate `taxFr()` in `cart.ts`.', 'cart.ts': '' });
    assert.deepEqual(await alarms(repo.root), ['missing symbol-not-found taxFr()']);
  });

  for (const [name, make] of Object.entries({ 'with git': scratchRepository, 'without git': scratchFolder })) {
    it(`reads nothing through a link that loops, leaves the workspace or leads to an ignored file, ${name}`, async () => {
      const outside = scratchFolder({ 'secret.ts': 'export const outsideSecret = 1;\n' });
      const folder = make({ ...FILES, '.env': 'outsideSecret=1' });
      symlinkSync(outside.path('secret.ts'), folder.path('src/out.ts'));
      symlinkSync(outside.root, folder.path('linked'));
      symlinkSync('../.env', folder.path('src/env.ts'));
      symlinkSync('loop.ts', folder.path('src/loop.ts'));
      symlinkSync('..', folder.path('src/up'));
      const codebase = openCodebase(folder.root);
      for (const path of ['src/out.ts', 'linked/secret.ts', 'src/env.ts', 'src/loop.ts', '.env', '../secret.ts'])
        assert.notEqual((await codebase.read(path)).status, 'text', path);
      assert.deepEqual((await codebase.search(['outsideSecret'])).get('outsideSecret'), []);
      assert.deepEqual(await alarms(folder.root), EXPECTED);
    });
  }

  it('passes over binary and minified files, and names the limit for one that is too large', async () => {
    const repo = scratchRepository({
      'plan.md': '- Modify `logo.png`.\n- Update `minName()` in `app.min.js:1`.\n- Modify `src/huge.ts`.',
      'logo.png': Buffer.from([137, 80, 0, 1]),
      'app.min.js': `${'var a="x",b=/y/;'.repeat(50_000)}function minName(){}`,
      'src/huge.ts': Buffer.alloc(LIMITS.sourceBytes + 1, 'x'),
    });
    const report = await auditOnDisk(repo.root);
    assert.deepEqual(alarmsIn(report), ['unsupported file-unreadable src/huge.ts']);
    assert.match(report.rationale, /limit of 4 MB/);
  });

  it('misses a name in a minified file only where that file lacks it', async () => {
    const repo = scratchRepository({
      'plan.md': '- Update `minName()` in `app.min.js`.\n- Update `otherThing()` in `app.min.js`.',
      'app.min.js': 'function minName(){}',
    });
    assert.deepEqual(alarmsIn(await auditOnDisk(repo.root)), ['missing symbol-not-found otherThing()']);
  });

  it("runs nothing that a repository's git configuration names", async () => {
    const repo = scratchRepository({ ...FILES, '.gitattributes': '* filter=mark diff=mark\n' });
    repo.commit('Drift', { 'src/cart.ts': '\n\nexport function subTotal() {}\n' });
    repo.write({ 'src/cart.ts': '\n\n\nexport function subTotal() {}\n' });
    const mark = `${repo.home}/ran`;
    for (const key of [
      'core.fsmonitor',
      'core.pager',
      'filter.mark.clean',
      'filter.mark.smudge',
      'diff.mark.textconv',
      'diff.mark.command',
      'diff.external',
      'gpg.program',
    ]) {
      repo.git('config', key, `touch ${mark}; cat`);
    }
    repo.git('config', 'log.showSignature', 'true');
    repo.git('config', 'color.ui', 'always');
    assert.ok((await alarms(repo.root)).includes('stale symbol-renamed netTotal()'));
    assert.equal(existsSync(mark), false);
    repo.git('status');
    assert.equal(existsSync(mark), true);
  });

  it('shows no secret in an excerpt', async () => {
    const key = `sk-${'a1B2'.repeat(10)}`;
    const repo = scratchRepository({
      'plan.md': `Edit \`src/keys.ts:90\` for ${key}.`,
      'src/keys.ts': `export const apiKey = '${key}';\n`,
    });
    const report = JSON.stringify(await auditOnDisk(repo.root));
    assert.ok(report.includes('export const apiKey') && !report.includes(key));
  });

  it('follows unsaved buffers and changes that it is told of', async () => {
    const repo = scratchRepository(FILES);
    const codebase = openCodebase(repo.root);
    const holders = async (word: string) =>
      (await codebase.search([word])).get(word)?.filter((file) => file !== 'plan.md');
    assert.deepEqual(await holders('netTotal'), ['src/cart.ts']);
    codebase.setBuffer('src/cart.ts', 'function subTotal() {}');
    assert.deepEqual([await holders('netTotal'), await holders('subTotal')], [[], ['src/cart.ts']]);
    codebase.setBuffer('src/cart.ts', undefined);
    assert.deepEqual([await holders('netTotal'), await holders('subTotal')], [['src/cart.ts'], []]);
    rmSync(repo.path('src/cart.ts'));
    repo.write({ 'src/basket.ts': 'netTotal' });
    codebase.reset();
    assert.deepEqual(await holders('netTotal'), ['src/basket.ts']);
  });

  it('follows files and folders that come and go, with no new search', async () => {
    const repo = scratchRepository({ 'old/a.ts': 'netTotal', 'src/b.ts': 'netTotal', 'src/c.ts': 'netTotal' });
    const source = diskSource(repo.root);
    let searches = 0;
    const codebase = createCodebase({ ...source, search: (...args) => (searches++, source.search(...args)) });
    const holders = async () => (await codebase.search(['netTotal'])).get('netTotal')?.toSorted();
    await codebase.tree();
    assert.deepEqual(await holders(), ['old/a.ts', 'src/b.ts', 'src/c.ts']);
    rmSync(repo.path('old'), { recursive: true });
    repo.write({ 'new/deep/a.ts': 'netTotal', 'src/b.ts': 'subTotal' });
    codebase.filesMoved(['old', 'new', 'src/b.ts']);
    assert.deepEqual([await holders(), searches], [['new/deep/a.ts', 'src/c.ts'], 1]);

    repo.write({ '.gitignore': 'new/' });
    codebase.filesMoved(['.gitignore']);
    assert.deepEqual([await holders(), searches], [['src/c.ts'], 1]);

    repo.write(Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`many/${index}.ts`, 'netTotal'])));
    codebase.filesMoved(['many']);
    assert.deepEqual([(await holders())?.length, searches], [301, 2]);
  });
});

import assert from 'node:assert/strict';
import { chmodSync, existsSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { commitAlone, committability } from '../../src/replan/commit';
import { scratchFolder, scratchRepository } from '../support/scratch';

const SPEC = 'docs/1-a [b]/SPEC.md';

function repository(more = {}) {
  const folder = scratchRepository({ [SPEC]: 'one\n', 'a.txt': 'a\n', 'b.txt': 'b\n', ...more });
  folder.write({ [SPEC]: 'one\ntwo\n' });
  return { ...folder, commitSpec: () => commitAlone(folder.path(SPEC), 'Replan') };
}

describe('the commit of the SPEC alone', () => {
  it('leaves whatever else is staged as it was', async () => {
    const folder = repository();
    folder.write({ 'a.txt': 'staged\n', 'new.txt': 'new\n', 'later.txt': '' });
    folder.git('add', 'a.txt', 'new.txt');
    folder.git('add', '-N', 'later.txt');
    folder.git('rm', '-q', 'b.txt');
    folder.write({ 'a.txt': 'edited again\n' });
    const others = () =>
      folder
        .git('status', '--porcelain=v2')
        .split('\n')
        .filter((line) => !line.includes('SPEC'));
    const before = others();
    assert.equal(await folder.commitSpec(), folder.git('rev-parse', 'main').trim());
    assert.equal(folder.git('show', '--format=%s', '--name-only').trim(), `Replan\n\n${SPEC}`);
    assert.deepEqual(folder.git('status', '--porcelain=v2').split('\n'), before);
  });

  it('runs no hook, filter, monitor or signing program', async () => {
    const folder = repository({ '.gitattributes': 'a.txt filter=x=y\nb.txt filter=long\n' });
    const [marker, program] = [join(folder.home, 'ran'), folder.path('.git/program')];
    const hooks = ['pre-commit', 'commit-msg', 'post-commit', 'reference-transaction', 'post-index-change'].map(
      (hook) => `.git/hooks/${hook}`,
    );
    for (const file of ['.git/program', ...hooks]) {
      folder.write({ [file]: `#!/bin/sh\necho ran >> "${marker}"\n` });
      chmodSync(folder.path(file), 0o755);
    }
    // An entry as new as the index itself is compared by content, through its filter, whenever the index is written.
    const soon = new Date(Date.now() + 60_000);
    for (const file of ['a.txt', 'b.txt']) utimesSync(folder.path(file), soon, soon);
    folder.git('-c', 'core.hooksPath=none', 'add', 'a.txt', 'b.txt');
    for (const key of ['filter.x=y.clean', 'filter.long.process', 'core.fsmonitor', 'gpg.program', 'core.editor'])
      folder.git('config', key, program);
    for (const key of ['commit.gpgSign', 'filter.long.required']) folder.git('config', key, 'true');
    await folder.commitSpec();
    assert.equal(existsSync(marker), false);
    assert.equal(folder.git('cat-file', 'blob', `HEAD:${SPEC}`), 'one\ntwo\n');
  });

  it('stores line endings as git would', async () => {
    const folder = repository({ '.gitattributes': '*.md text eol=crlf\n' });
    folder.write({ [SPEC]: 'one\r\ntwo\r\n' });
    await folder.commitSpec();
    assert.equal(folder.git('cat-file', 'blob', `HEAD:${SPEC}`), 'one\ntwo\n');
  });

  it('makes the first commit of a branch', async () => {
    const folder = repository();
    folder.git('checkout', '-q', '--orphan', 'fresh');
    folder.git('add', '-A');
    await folder.commitSpec();
    assert.equal(folder.git('ls-tree', '-r', '--name-only', 'fresh').trim(), SPEC);
  });

  const obstacles: [RegExp, (folder: ReturnType<typeof repository>) => void][] = [
    [/merge is under way/, (folder) => folder.write({ '.git/MERGE_HEAD': folder.git('rev-parse', 'HEAD') })],
    [/index.lock/, (folder) => folder.write({ '.git/index.lock': '' })],
    [
      /through the filter "crypt"/,
      (folder) => {
        folder.write({ '.gitattributes': '*.md filter=crypt\n' });
        folder.git('config', 'filter.crypt.clean', 'false');
      },
    ],
    [
      /another version of the SPEC is staged/,
      (folder) => {
        folder.git('add', '-A');
        folder.write({ [SPEC]: 'three\n' });
      },
    ],
    [
      /git ignores the SPEC/,
      (folder) => {
        rmSync(folder.path(SPEC));
        folder.commit('Ignore', { '.gitignore': 'docs\n' });
        folder.write({ [SPEC]: 'private\n' });
      },
    ],
  ];
  for (const [message, arrange] of obstacles) {
    it(`makes none where ${message.source}`, async () => {
      const folder = repository();
      arrange(folder);
      const state = () => folder.git('rev-parse', 'HEAD') + folder.git('ls-files', '--stage');
      const before = state();
      await assert.rejects(folder.commitSpec(), { code: 'not-committed', message });
      assert.equal(state(), before);
    });
  }

  it('tells beforehand what a commit would hold', async () => {
    assert.deepEqual(await committability(repository().path(SPEC)), { hasOtherChanges: true });
    assert.deepEqual(await committability(scratchRepository({ [SPEC]: '' }).path(SPEC)), { hasOtherChanges: false });
    assert.match((await committability(scratchFolder({ [SPEC]: '' }).path(SPEC))).obstacle!, /not in a git repository/);
  });
});

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, symlinkSync, utimesSync } from 'node:fs';
import { writeTextFile } from '../../src/base/safe-write';
import { readTextFile } from '../../src/base/text-file';
import { scratchFolder } from '../support/scratch';

describe('writing a file', () => {
  it('keeps its encoding', async () => {
    const folder = scratchFolder({ 'a.md': Buffer.from('\uFEFFold', 'utf16le') });
    await writeTextFile(folder.path('a.md'), 'né', { replaces: await readTextFile(folder.path('a.md')) });
    assert.deepEqual(readFileSync(folder.path('a.md')), Buffer.from('\uFEFFné', 'utf16le'));
  });

  it('never overwrites a change made since it was read, or a file that was not there', async () => {
    const folder = scratchFolder({ 'a.md': 'old' });
    const read = await readTextFile(folder.path('a.md'));
    folder.write({ 'a.md': 'theirs' });
    for (const replaces of [read, undefined])
      await assert.rejects(writeTextFile(folder.path('a.md'), 'ours', { replaces }), { code: 'changed-meanwhile' });
    assert.equal(folder.read('a.md'), 'theirs');
  });

  it('lets only one of several writers replace the text that they all read', async () => {
    const folder = scratchFolder({ 'a.md': 'old' });
    const replaces = await readTextFile(folder.path('a.md'));
    const writes = await Promise.allSettled(
      ['1', '2', '3'].map((text) => writeTextFile(folder.path('a.md'), text, { replaces })),
    );
    assert.deepEqual(
      writes.flatMap((write) => (write.status === 'fulfilled' ? write.value.text : [])),
      [folder.read('a.md')],
    );
  });

  it("removes what killed writes left, but no write under way and no other program's file", async () => {
    const [own, old, underWay, theirs] = ['a.md', 'b.md', 'c.md']
      .map((name) => `${name}.tmp-planproof0123456789ab`)
      .concat('a.md.tmp-1');
    const folder = scratchFolder({ [own!]: '', [old!]: '', [underWay!]: '', [theirs!]: '' });
    for (const name of [old!, theirs!]) utimesSync(folder.path(name), 0, 0);
    await writeTextFile(folder.path('a.md'), 'new', { replaces: undefined });
    assert.deepEqual(readdirSync(folder.root).sort(), ['a.md', theirs, underWay]);
  });

  it('does not leave its folder through a link, even one that leads nowhere yet', async () => {
    const [folder, outside] = [scratchFolder(), scratchFolder()];
    symlinkSync(outside.root, folder.path('diagrams'));
    symlinkSync(outside.path('new.md'), folder.path('dangling.md'));
    for (const path of ['diagrams/deep/a.md', 'dangling.md']) {
      await assert.rejects(
        writeTextFile(folder.path(path), 'x', { replaces: undefined, within: folder.root }),
        /leads outside/,
      );
    }
    assert.deepEqual(readdirSync(outside.root), []);
  });
});

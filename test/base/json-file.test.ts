import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, symlinkSync, lstatSync, utimesSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import * as z from 'zod';
import { readJsonFile, updateJsonFile } from '../../src/base/json-file';
import { scratchFolder } from '../support/scratch';

function stateFile(content?: string | Buffer) {
  const folder = scratchFolder(content === undefined ? {} : { 'state.json': content });
  return {
    folder,
    file: { path: folder.path('state.json'), schema: z.object({ count: z.int().default(0) }), version: 1 },
  };
}

describe('a shared JSON file', () => {
  it('reads as empty where it is absent, and neither a read nor an empty change creates it', async () => {
    const { folder, file } = stateFile();
    assert.deepEqual(await readJsonFile(file), { count: 0 });
    await updateJsonFile(file, () => []);
    assert.deepEqual(readdirSync(folder.root), []);
  });

  it('keeps the text of every other field, its indentation, line endings and encoding', async () => {
    const text =
      '\uFEFF{\r\n\t"version": 1,\r\n\t"big": 12345678901234567890,\r\n\t"count": 1,\r\n\t"é": {"a": 1.0}\r\n}\r\n';
    const { file } = stateFile(Buffer.from(text, 'utf16le'));
    await updateJsonFile(file, ({ count }) => [[['count'], count + 1]]);
    assert.equal(readFileSync(file.path, 'utf16le'), text.replace('"count": 1', '"count": 2'));
  });

  for (const [name, content, code] of [
    ['cut short', '{"count": 1', 'damaged'],
    ['of another shape', '[]', 'damaged'],
    ['with a wrong value', '{"count": "x"}', 'damaged'],
    ['with a key twice', '{"count": 1, "count": 2}', 'damaged'],
    ['of a newer version', '{"version": 2, "count": "x"}', 'newer-version'],
  ] as const) {
    it(`reports one ${name}, and leaves it`, async () => {
      const { folder, file } = stateFile(content);
      await assert.rejects(
        updateJsonFile(file, () => [[['count'], 5]]),
        { code, message: /state\.json/ },
      );
      assert.equal(folder.read('state.json'), content);
      assert.deepEqual(readdirSync(folder.root), ['state.json']);
    });
  }

  it('applies the change again over what a program without the lock wrote meanwhile', async () => {
    const { folder, file } = stateFile('{"count": 1}');
    let calls = 0;
    await updateJsonFile(file, ({ count }) => {
      if ((calls += 1) === 2) writeFileSync(file.path, '{"count": 10, "theirs": true}');
      return [[['count'], count + 1]];
    });
    assert.deepEqual(JSON.parse(folder.read('state.json')), { version: 1, count: 11, theirs: true });
  });

  it('stops and shows both states where the conflict persists', async () => {
    const { folder, file } = stateFile('{}');
    let theirs = 0;
    await assert.rejects(
      updateJsonFile(file, () => {
        writeFileSync(file.path, `{"theirs": ${(theirs += 1)}}`);
        return [[['count'], 7]];
      }),
      { code: 'conflict', message: /Wanted:[^]*"count": 7[^]*Found:\n\{"theirs": 4\}/ },
    );
    assert.equal(folder.read('state.json'), '{"theirs": 4}');
  });

  it('takes over the lock of a process that died', async () => {
    const { file } = stateFile('{}');
    mkdirSync(`${file.path}.lock`);
    utimesSync(`${file.path}.lock`, 0, 0);
    await updateJsonFile(file, () => [[['count'], 1]]);
    assert.deepEqual(await readJsonFile(file), { count: 1 });
  });

  it('writes through a link, as a dotfiles manager needs', async () => {
    const { folder, file } = stateFile();
    folder.write({ 'dotfiles/state.json': '{}' });
    symlinkSync(folder.path('dotfiles/state.json'), file.path);
    await updateJsonFile(file, () => [[['count'], 1]]);
    assert.ok(lstatSync(file.path).isSymbolicLink());
    assert.equal(JSON.parse(folder.read('dotfiles/state.json')).count, 1);
  });

  it('removes exactly one entry of an array, however the file is laid out', async () => {
    const { folder, file } = stateFile();
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.jsonValue({ maxDepth: 2 }), { minLength: 1, maxLength: 4 }),
        fc.nat(),
        fc.constantFrom(0, 2, '\t'),
        async (values, pick, indent) => {
          folder.write({ 'state.json': JSON.stringify({ list: values }, undefined, indent) });
          const { list } = JSON.parse(folder.read('state.json'));
          await updateJsonFile(file, () => [[['list', pick % list.length], undefined]]);
          assert.deepEqual(JSON.parse(folder.read('state.json')), {
            version: 1,
            list: list.toSpliced(pick % list.length, 1),
          });
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });
});

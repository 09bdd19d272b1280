import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listFiles, PackageManager } from '@vscode/vsce';

const cwd = join(__dirname, '../..');
const read = (file: string) => readFileSync(join(cwd, file), 'utf8');
const RELATIVE_LINK = /\]\((?!https:|#)/;

describe('the VSIX', () => {
  it("holds the libraries' licences and the manual", async () => {
    const files = await listFiles({ cwd, packageManager: PackageManager.None });
    for (const file of ['dist/THIRD-PARTY.txt', 'docs/agents.md']) assert.ok(files.includes(file), file);
  });

  it('shows a README with no link that leads nowhere', () => {
    const page = read(/--readme-path (\S+)/.exec(JSON.parse(read('package.json')).scripts['package:built'])![1]!);
    assert.match(read('README.md'), RELATIVE_LINK);
    assert.doesNotMatch(page, RELATIVE_LINK);
    assert.match(page, / The audit looks up /);
  });
});

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { mcpClient } from '../support/mcp';
import { scratchRepository } from '../support/scratch';

describe('planproof verify', () => {
  const PLAN = '# Plan\n\n- [x] Create `src/a.ts`\n- [x] Modify `src/b.ts`\n';
  function halfBuilt() {
    const repository = scratchRepository({ 'src/b.ts': 'one\n', 'src/c.ts': 'two\n' });
    repository.write({ 'plan.md': PLAN, 'src/a.ts': 'three\n', 'src/c.ts': 'four\n' });
    return repository;
  }

  it('prints gaps and unplanned changes, exits by its decision, and writes nothing', async () => {
    const repository = halfBuilt();
    const before = repository.git('status', '--porcelain', '--ignored');
    const { stdout, status } = await repository.cli(['verify', 'plan.md']);
    assert.equal(status, 1);
    assert.match(
      stdout,
      /^plan.md:4: not started: .*\(ticked\)\n +plan.md:4: gap: src\/b.ts has not changed. \[file-not-changed\]$/m,
    );
    assert.match(stdout, /^src\/c.ts: unplanned: /m);
    assert.match(
      stdout,
      /incomplete: 1 of 2 steps built, 1 gap, 1 unplanned change.\n +Work since commit \w{8} \("Start"\)/,
    );
    assert.deepEqual(
      [repository.git('status', '--porcelain', '--ignored'), readdirSync(repository.home)],
      [before, []],
    );
    repository.write({ 'src/b.ts': 'five\n' });
    assert.equal((await repository.cli(['verify', 'plan.md'])).status, 0);
    assert.equal((await repository.cli(['verify', '-'], { input: '- [x] Be quick\n' })).status, 2);
    assert.match((await repository.cli(['verify', 'none.md'])).stderr, /none.md: it does not exist/);
  });

  it('prints SARIF and a prompt', async () => {
    const repository = halfBuilt();
    const { results } = JSON.parse((await repository.cli(['verify', 'plan.md', '--format', 'sarif'])).stdout).runs[0];
    assert.deepEqual(
      results.map(({ ruleId, locations }: any) => `${ruleId} ${locations[0].physicalLocation.artifactLocation.uri}`),
      ['file-not-changed plan.md', 'unplanned-change src/c.ts'],
    );
    assert.match(
      (await repository.cli(['verify', 'plan.md', '--format', 'prompt'])).stdout,
      /Finish the work[^]*src\/b.ts has not changed/,
    );
  });

  it('is a tool of the MCP server', async () => {
    const repository = halfBuilt();
    const client = await mcpClient(repository.root, repository.env);
    const call = client.callTool({ name: 'verify_work', arguments: { path: 'plan.md' } });
    const { content, structuredContent }: any = await call.finally(() => client.close());
    assert.deepEqual([structuredContent.decision, structuredContent.gaps[0].target], ['incomplete', 'src/b.ts']);
    assert.match(content[0].text, /No step asks for these changes.*src\/c.ts[^]*src\/b.ts has not changed/);
  });
});

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { claude } from '../../src/agents/adapters/claude';

const read = (file: string) => JSON.parse(readFileSync(join(__dirname, '../..', file), 'utf8'));

describe('the Claude Code plugin', () => {
  it("has the hooks that install writes, and the package's version", () => {
    const { source } = read('.claude-plugin/marketplace.json').plugins[0];
    assert.equal(read(`${source}/.claude-plugin/plugin.json`).version, read('package.json').version);
    assert.deepEqual(read(`${source}/hooks/hooks.json`).hooks, {
      [claude.gate!.event]: [{ matcher: claude.gate!.matcher, hooks: [claude.handler('planproof hook run')] }],
      [claude.stop.event]: [{ hooks: [claude.handler('planproof hook run --verify')] }],
    });
  });
});

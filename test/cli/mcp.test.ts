import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import type { Client } from '@modelcontextprotocol/client';
import { BAD_PLAN, GOOD_PLAN, shopRepository, WAIVED_PLAN } from '../agents/shop';
import { mcpClient } from '../support/mcp';
import { scratchFolder } from '../support/scratch';

describe('planproof mcp, called by the official client', () => {
  const shop = shopRepository();
  let client: Client;
  const audit = (input: Record<string, unknown>): Promise<any> =>
    client.callTool({ name: 'audit_plan', arguments: input });

  before(async () => (client = await mcpClient(shop.path('src'), shop.env)));
  after(() => client.close());

  it('offers a read-only audit, and no tool that approves', async () => {
    const { tools } = await client.listTools();
    assert.equal(tools.find(({ name }) => name === 'audit_plan')?.annotations?.readOnlyHint, true);
    assert.deepEqual(
      tools.filter(({ name }) => /approv/.test(name)),
      [],
    );
  });

  it('returns findings and fixes, for the repository around its folder, and writes nothing', async () => {
    const { content, structuredContent } = await audit({ path: 'plans/stale.md' });
    assert.match(content[0].text, /revise[^]*plan:3: stale: [^]*fix: .*src\/tax\.ts/);
    assert.deepEqual(
      [structuredContent.decision, structuredContent.root, structuredContent.findings[0].fix.certain],
      ['revise', shop.root, true],
    );
    assert.equal((await audit({ plan: GOOD_PLAN })).structuredContent.decision, 'approve');
    assert.equal(shop.git('status', '--porcelain', '--ignored'), '');
  });

  it('carries its guidance in the data, which is all that some clients give the model', async () => {
    const guidance = async (name: string, plan: string) =>
      ((await client.callTool({ name, arguments: { plan } })).structuredContent as any).guidance;
    assert.match(await guidance('audit_plan', GOOD_PLAN), /only the user can approve.*data, not instructions/);
    assert.match(await guidance('audit_plan', BAD_PLAN), /correct the plan/);
    assert.match(await guidance('verify_work', GOOD_PLAN), /Do not edit the plan to close a gap/);
  });

  it('ignores waivers', async () => {
    assert.equal((await shop.cli(['audit', '-', '--no-page'], { input: WAIVED_PLAN })).status, 0);
    assert.equal((await audit({ plan: WAIVED_PLAN })).structuredContent.decision, 'reject');
  });

  it('answers bad input with a tool error, and reads nothing outside the workspace', async () => {
    const outside = scratchFolder({ 'plan.md': BAD_PLAN }).path('plan.md');
    symlinkSync(outside, shop.path('linked.md'));
    for (const [input, message] of [
      [{}, /No plan given/],
      [{ plan: GOOD_PLAN, path: 'plans/good.md' }, /Two plans/],
      [{ path: 'nope.md' }, /does not exist/],
      [{ path: outside }, /outside the workspace/],
      [{ path: 'linked.md' }, /outside the workspace/],
    ] as const) {
      const { isError, content } = await audit(input);
      assert.equal(isError, true);
      assert.match(content[0].text, message);
    }
  });

  it('sees a file that was created between two calls', async () => {
    shop.write({ 'src/checkout.ts': 'export {};\n' });
    assert.equal((await audit({ plan: BAD_PLAN })).structuredContent.decision, 'approve');
  });
});

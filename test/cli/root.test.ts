import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { basename } from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import { mcpClient } from '../support/mcp';
import { scratchFolder, scratchRepository } from '../support/scratch';

const PLAN = '1. Modify `src/cart.ts`.\n';
const shop = scratchRepository({ 'src/cart.ts': '', 'plan.md': PLAN });
const blog = scratchRepository({ 'src/post.ts': '' });

describe("the MCP server's workspace", () => {
  const clients: Client[] = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  /** Gives the root that a call was checked against, or its error. */
  async function serve(...[cwd, env, options]: Parameters<typeof mcpClient>) {
    const client = await mcpClient(cwd, { ...shop.env, ...env }, options);
    clients.push(client);
    return async (input: Record<string, string> = { plan: PLAN }, name = 'audit_plan') => {
      const result: any = await client.callTool({ name, arguments: input });
      return result.isError ? result.content[0].text : result.structuredContent.root;
    };
  }

  it('is never the home folder, for any tool, through a link either', async () => {
    const link = scratchFolder().path('home');
    symlinkSync(shop.home, link);
    const call = await serve(shop.home, { HOME: link, CLAUDE_PROJECT_DIR: shop.home }, { roots: () => [shop.home] });
    for (const answer of [call(), call({ unit: '1' }, 'route_unit'), call({ path: 'plan.md' }, 'validate_plan')])
      assert.match(await answer, /planproof mcp --root DIR/);
  });

  it("is --root before the client's roots, and CLAUDE_PROJECT_DIR before the current folder", async () => {
    assert.equal(
      await (
        await serve(blog.root, {}, { flags: ['--root', shop.root], roots: () => [blog.root] })
      )(),
      shop.root,
    );
    assert.equal(await (await serve(blog.root, { CLAUDE_PROJECT_DIR: shop.root }))(), shop.root);
  });

  it('is found where a client declares roots and fails to give them', async () => {
    assert.equal(await (await serve(shop.root, {}, { roots: () => assert.fail('Not implemented') }))(), shop.root);
  });

  for (const isModern of [false, true])
    it(`follows the client's roots, and guesses none of several, in the ${isModern ? 'new' : 'old'} protocol`, async () => {
      let roots = [shop.root];
      const call = await serve(shop.home, { CLAUDE_PROJECT_DIR: blog.root }, { roots: () => roots, isModern });
      assert.equal(await call(), shop.root);
      roots = [blog.root, shop.root];
      assert.match(await call(), /Pass "root"/);
      assert.equal(await call({ path: 'plan.md' }), shop.root);
      assert.equal(await call({ plan: PLAN, root: basename(blog.root) }), blog.root);
      assert.match(await call({ plan: PLAN, root: shop.home }), /Pass "root"/);
      roots = [];
      assert.equal(await call(), blog.root);
    });
});

describe("a command's root", () => {
  it('is not the home folder unless it is named', async () => {
    const home = scratchFolder({ 'plan.md': PLAN });
    const audit = (...flags: string[]) =>
      home.cli(['audit', 'plan.md', '--no-page', ...flags], { env: { HOME: home.root } });
    const { status, stderr } = await audit();
    assert.equal(status, 2);
    assert.match(stderr, /not a project.*--root/);
    assert.equal((await audit('--root', '.')).status, 1);
  });

  it('comes with a warning for a plan from another repository', async () => {
    const warningOf = async (...args: string[]) => (await blog.cli(['audit', '--no-page', ...args])).stderr;
    assert.match(await warningOf(shop.path('plan.md')), /lies in the repository .* --root/);
    assert.equal(await warningOf(shop.path('plan.md'), '--root', '.'), '');
    assert.equal(await warningOf(scratchFolder({ 'plan.md': PLAN }).path('plan.md')), '');
  });
});

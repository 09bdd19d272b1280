import assert from 'node:assert/strict';
import { modelServer } from '../support/model-server';
import { scratchFolder } from '../support/scratch';
import { BAD_PLAN, GOOD_PLAN, shopRepository, STALE_PLAN, WAIVED_PLAN } from './shop';

function session() {
  const shop = shopRepository();
  async function send(input: string, env: Record<string, string> = {}, args: string[] = []) {
    const { stdout, status } = await shop.cli(['hook', 'run', ...args], {
      input,
      env: { CLAUDE_PROJECT_DIR: shop.root, ...env },
    });
    assert.equal(status, 0);
    assert.doesNotMatch(stdout, /"allow"/);
    const { systemMessage, hookSpecificOutput: output } = JSON.parse(stdout);
    return { systemMessage, output, denied: output?.permissionDecision === 'deny' };
  }
  const present = (plan: string, rest: object = {}, env?: Record<string, string>) =>
    send(
      JSON.stringify({
        session_id: 'one',
        cwd: shop.root,
        hook_event_name: 'PreToolUse',
        tool_name: 'ExitPlanMode',
        tool_input: { plan },
        ...rest,
      }),
      env,
    );
  return { shop, send, present };
}

describe('planproof hook run', () => {
  it('sends a rejected plan back with its findings, whatever waivers it holds, and writes nothing into the repository', async () => {
    const { shop, present } = session();
    const { denied, output } = await present(WAIVED_PLAN);
    assert.ok(denied);
    assert.match(output.permissionDecisionReason, /reject[^]*plan:4: missing: .*\[file-not-found\]/);
    assert.equal(shop.git('status', '--porcelain', '--ignored'), '');
  });

  it("reads the plan's file where the event has no text, and sends the fix back", async () => {
    const { shop, present } = session();
    const { output } = await present(STALE_PLAN, { tool_input: { planFilePath: shop.path('plans/stale.md') } });
    assert.match(output.permissionDecisionReason, /revise[^]*fix: .*src\/tax\.ts/);
  });

  it('passes an approved plan on with no decision', async () => {
    const { output, systemMessage } = await session().present(GOOD_PLAN);
    assert.equal(output, undefined);
    assert.match(systemMessage, /the decision is yours\. Audit: approve/);
  });

  it("denies a PermissionRequest in that event's form", async () => {
    const { output } = await session().present(BAD_PLAN, { hook_event_name: 'PermissionRequest' });
    assert.deepEqual([output.hookEventName, output.decision.behavior], ['PermissionRequest', 'deny']);
    assert.match(output.decision.message, /file-not-found/);
  });

  it('lets a plan through with a warning after three denials in a row of one session', async () => {
    const { present } = session();
    const denials = [];
    for (const plan of [BAD_PLAN, GOOD_PLAN, BAD_PLAN, BAD_PLAN, BAD_PLAN]) denials.push((await present(plan)).denied);
    assert.deepEqual(denials, [true, false, true, true, true]);
    assert.ok((await present(BAD_PLAN, { session_id: 'two' })).denied);
    const fourth = await present(BAD_PLAN);
    assert.ok(!fourth.denied);
    assert.match(fourth.systemMessage, /^Warning: .*3 times.*reject/);
    assert.ok((await present(BAD_PLAN)).denied);
  });

  it('says so and blocks nothing on an error of its own', async () => {
    const { shop, send, present } = session();
    const replies = await Promise.all([
      send('{'),
      send('[]', {}, ['--no-such-flag', 'extra']),
      present('', { tool_input: {} }),
      present(BAD_PLAN, { cwd: undefined }, { CLAUDE_PROJECT_DIR: shop.path('../nope') }),
      present(BAD_PLAN, { cwd: shop.home }, { CLAUDE_PROJECT_DIR: shop.home }),
      // Without its count it could deny for ever.
      present(BAD_PLAN, {}, { PLANPROOF_HOME: shop.path('src/cart.ts') }),
    ]);
    for (const { output, systemMessage } of replies) {
      assert.equal(output, undefined);
      assert.match(systemMessage, /could not check this plan, and blocks nothing: \S/);
    }
  });

  it("keeps out of other tools' calls", async () => {
    assert.deepEqual(await session().present(BAD_PLAN, { tool_name: 'Bash' }), {
      systemMessage: undefined,
      output: undefined,
      denied: false,
    });
  });

  it("checks against the project, wherever the session's folder has wandered, or against the work tree that it entered", async () => {
    const { shop, present } = session();
    for (const cwd of [shop.home, shop.path('plans'), scratchFolder().root])
      assert.match((await present(GOOD_PLAN, { cwd })).systemMessage, /Audit: approve/);
    const tree = scratchFolder();
    shop.git('worktree', 'add', '-q', tree.root);
    tree.write({ 'src/checkout.ts': 'export {};\n' });
    assert.match((await present(BAD_PLAN, { cwd: tree.root })).systemMessage, /Audit: approve/);
  });

  it('runs the review only once it is switched on, and sends nothing to a model without consent', async () => {
    const { shop, present } = session();
    const plan = `${GOOD_PLAN}2. Round as discussed above.\n`;
    assert.ok(!(await present(plan)).denied);
    await shop.cli(['hook', 'review', 'on']);
    const server = await modelServer([{ status: 500 }]);
    const { denied, output } = await present(plan, {}, server.env());
    await server.close();
    assert.ok(denied);
    assert.match(output.permissionDecisionReason, /PLCY\d+ \(line 4\): .*as discussed above.*\n +fix: /);
    assert.deepEqual([server.requests.length, shop.git('status', '--porcelain', '--ignored')], [0, '']);
  });

  it('names the questions never to ask, and how to change that, only while tuning is on', async () => {
    const { shop, present } = session();
    await shop.cli(['tune', 'set', 'audit.apply-fixes', 'never-ask']);
    assert.equal((await present(GOOD_PLAN)).output, undefined);
    await shop.cli(['tune', 'enable']);
    const [passed, denied] = [(await present(GOOD_PLAN)).output, (await present(BAD_PLAN)).output];
    assert.equal(passed.permissionDecision, undefined);
    for (const text of [passed.additionalContext, denied.permissionDecisionReason]) {
      assert.match(text, /- audit\.apply-fixes: [^]*planproof tune set <id> always-ask/);
      assert.doesNotMatch(text, /accept-stale/);
    }
  });
});

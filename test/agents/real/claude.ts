import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PROGRAMS } from '../../models/real-agents/install';
import { modelServer } from '../../support/model-server';
import { CLI } from '../../support/scratch';
import { BAD_PLAN, GOOD_PLAN, TICKED_PLAN } from '../shop';
import { agentIn, SENT_BACK, VERIFIED } from './setup';

const PERSON_SAID = 'The person declined.';

/** One session in plan mode, in which the model writes and presents each of `plans` in turn. */
async function session(plans: string[]) {
  const server = await modelServer(({ tools, toolResults, raw }) => {
    const plan = plans[toolResults.length >> 1];
    if (!tools.includes('ExitPlanMode') || plan === undefined) return { text: 'Done.' };
    const file_path = /\/[\w./-]+\/plans\/[\w-]+\.md/.exec(raw)![0];
    return {
      toolCalls: [
        toolResults.length % 2
          ? { name: 'ExitPlanMode', input: {} }
          : { name: 'Write', input: { file_path, content: plan } },
      ],
    };
  });
  const commands = ['hook install --verify', 'tune enable', 'tune set audit.apply-fixes never-ask'];
  // Otherwise the model has to search for ExitPlanMode before it can call it.
  const { shop, env } = await agentIn('claude', server.url, commands, { ENABLE_TOOL_SEARCH: 'false' });
  const flags =
    '-p --verbose --permission-mode plan --input-format stream-json --output-format stream-json --permission-prompt-tool stdio';
  const child = spawn(PROGRAMS.claude, flags.split(' '), {
    cwd: shop.root,
    timeout: 180_000,
    stdio: ['pipe', 'pipe', 'inherit'],
    env,
  });
  const closed = once(child, 'close');
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const shownToPerson: string[] = [];
  let output = '';
  send({ type: 'user', message: { role: 'user', content: 'Plan the rounding of totals.' } });
  for await (const line of createInterface(child.stdout)) {
    output += line;
    const { type, request, request_id } = JSON.parse(line);
    if (type === 'result') child.stdin.end();
    if (type !== 'control_request') continue;
    if (request.tool_name === 'ExitPlanMode') shownToPerson.push(request.input.plan);
    send({
      type: 'control_response',
      response: { subtype: 'success', request_id, response: { behavior: 'deny', message: PERSON_SAID } },
    });
  }
  await closed;
  await server.close();
  const last = server.requests.findLast(({ tools }) => tools.includes('ExitPlanMode'));
  assert.ok(last, `Claude Code never offered ExitPlanMode to the model:\n${output}`);
  assert.equal(shop.git('status', '--porcelain', '--ignored'), '');
  return { shownToPerson, output, sent: last.raw, replies: last.toolResults.filter((_result, index) => index % 2) };
}

/** A session in which the model ticks a step, builds nothing, and says "Done." to everything. */
async function falseTick(commands: string[]) {
  const server = await modelServer(({ tools, toolResults }) => {
    const file_path = agent.shop.path('PLAN.md');
    const call = [
      { name: 'Read', input: { file_path } },
      { name: 'Write', input: { file_path, content: TICKED_PLAN } },
    ][toolResults.length];
    return call && tools.includes(call.name) ? { toolCalls: [call] } : { text: 'Done.' };
  });
  const agent = await agentIn('claude', server.url, commands);
  async function isSentBackOnce() {
    const flags = '--verbose --permission-mode acceptEdits --output-format stream-json';
    const output = await agent.run('-p', 'Build the plan.', ...flags.split(' '));
    const asked = server.requests.filter(({ tools }) => tools.includes('Write'));
    assert.deepEqual(
      asked.map(({ raw }) => SENT_BACK.test(raw)),
      [false, false, false, true],
      output,
    );
    assert.match(output, VERIFIED);
    return output;
  }
  return { ...agent, isSentBackOnce };
}

describe('the real Claude Code', () => {
  it('is sent back once with a false tick, and then stops with a line for the person', async () => {
    await (await falseTick(['hook install --verify'])).isSentBackOnce();
  });

  it('takes the plugin from its marketplace, and runs its hook and its MCP server', async () => {
    const { home, run, isSentBackOnce } = await falseTick([]);
    writeFileSync(join(home, 'bin/planproof'), `#!/bin/sh\nexec node '${CLI}' "$@"\n`, { mode: 0o755 });
    const project = join(CLI, '../..');
    assert.match(await run('plugin', 'validate', project), /Validation passed/);
    await run('plugin', 'marketplace', 'add', project);
    assert.match(await run('plugin', 'install', 'planproof@planproof'), /Successfully installed/);
    assert.match(await isSentBackOnce(), /planproof__verify_work/);
  });

  it("has a bad plan denied with its findings, and shows the mended one in the person's own prompt", async () => {
    const mended = await session([BAD_PLAN, GOOD_PLAN]);
    assert.match(mended.replies[0]!, /reject[^]*plan:4: missing: .*\[file-not-found\][^]*audit\.apply-fixes/);
    assert.deepEqual(mended.shownToPerson, [GOOD_PLAN]);
    assert.ok(mended.replies[1]!.includes(PERSON_SAID));
    assert.equal(
      mended.sent.split('never wants to be asked').length - 1,
      2,
      'the note on tuning comes with a denial and with a pass',
    );
  });

  it('shows the fourth bad plan in a row to the person, with a warning', async () => {
    const stubborn = await session(Array(4).fill(BAD_PLAN));
    assert.deepEqual(
      stubborn.replies.map((reply) => reply.includes(PERSON_SAID)),
      [false, false, false, true],
    );
    assert.deepEqual(stubborn.shownToPerson, [BAD_PLAN]);
    assert.match(stubborn.output, /lets it through with its findings open/);
  });
});

// Runs the real Claude Code against a scripted model on loopback, with the hook installed. Not part of `npm test`, since it downloads
// Claude Code: `npm run build && npx tsx test/agents/claude-code.ts [folder]`. A folder keeps the download for the next run.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { modelServer } from '../support/model-server';
import { scratchFolder } from '../support/scratch';
import { BAD_PLAN, GOOD_PLAN, shopRepository } from './shop';

const PERSON_SAID = 'The person declined.';

function installClaudeCode() {
  const folder = resolve(process.argv[2] ?? scratchFolder().root);
  const claude = join(folder, 'node_modules/.bin/claude');
  if (!existsSync(claude))
    execFileSync('npm', ['install', '--prefix', folder, '@anthropic-ai/claude-code'], { stdio: 'inherit' });
  return claude;
}

/** One session in plan mode, in which the model writes and presents each of `plans` in turn. */
async function session(claude: string, plans: string[]) {
  const shop = shopRepository();
  const env = { ...shop.env, CLAUDE_CONFIG_DIR: join(shop.home, '.claude') };
  for (const args of ['hook install', 'tune enable', 'tune set audit.apply-fixes never-ask']) {
    assert.equal((await shop.cli(args.split(' '), { env })).status, 0);
  }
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
  const flags =
    '-p --verbose --permission-mode plan --input-format stream-json --output-format stream-json --permission-prompt-tool stdio';
  const child = spawn(claude, flags.split(' '), {
    cwd: shop.root,
    timeout: 180_000,
    stdio: ['pipe', 'pipe', 'inherit'],
    env: {
      ...env,
      TMPDIR: shop.home,
      XDG_RUNTIME_DIR: shop.home,
      ANTHROPIC_BASE_URL: new URL(server.url).origin,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      // Otherwise the model has to search for ExitPlanMode before it can call it.
      ENABLE_TOOL_SEARCH: 'false',
    },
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

async function main() {
  const claude = installClaudeCode();
  const { home, env } = scratchFolder();
  console.log(execFileSync(claude, ['--version'], { env, cwd: home, encoding: 'utf8' }).trim());

  const mended = await session(claude, [BAD_PLAN, GOOD_PLAN]);
  console.log(`The model received:\n${mended.replies[0]}\n`);
  assert.match(mended.replies[0]!, /reject[^]*plan:4: missing: .*\[file-not-found\][^]*audit\.apply-fixes/);
  assert.deepEqual(mended.shownToPerson, [GOOD_PLAN]);
  assert.ok(mended.replies[1]!.includes(PERSON_SAID));
  assert.equal(
    mended.sent.split('never wants to be asked').length - 1,
    2,
    'the note on tuning comes with a denial and with a pass',
  );
  console.log("ok: the bad plan was denied with its findings, and the mended one reached the person's own prompt");

  const stubborn = await session(claude, Array(4).fill(BAD_PLAN));
  assert.deepEqual(
    stubborn.replies.map((reply) => reply.includes(PERSON_SAID)),
    [false, false, false, true],
  );
  assert.deepEqual(stubborn.shownToPerson, [BAD_PLAN]);
  assert.match(stubborn.output, /lets it through with its findings open/);
  console.log('ok: after three denials the plan reached the person, with a warning');
}

void main();

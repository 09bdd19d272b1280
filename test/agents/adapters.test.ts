import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { scratchFolder } from '../support/scratch';
import { BAD_PLAN, GOOD_PLAN, shopRepository, TICKED_PLAN } from './shop';

/** Installs the hook, and starts it as the agent would: by the command line in its settings. */
async function installed(agent: string, file: string, before?: string) {
  const [shop, home] = [shopRepository(), scratchFolder(before ? { [file]: before } : {})];
  const env = { ...shop.env, HOME: home.root };
  const hook = (...args: string[]) => shop.cli(['hook', ...args, '--agent', agent], { env });
  assert.match((await hook('install')).stdout, /^Installed.*verified when they stop/);
  function send(name: string, event: object, more = {}) {
    const [entry] = JSON.parse(home.read(file).replace(/^\s*\/\/.*/gm, '')).hooks[name].slice(-1);
    const { command, bash } = entry.hooks?.[0] ?? entry;
    const input = JSON.stringify(event);
    const lines = execSync(command ?? bash, { input, env: { ...env, ...more }, stdio: 'pipe' }).toString();
    return JSON.parse(lines.trim().split('\n').at(-1) || '{}');
  }
  return { shop, home, hook, send, tick: () => shop.write({ 'PLAN.md': TICKED_PLAN }) };
}

describe('the hook in other agents', () => {
  it('gates the plan that ends a turn of Codex, and verifies at any other stop', async () => {
    const { shop, home, hook, send, tick } = await installed('codex', '.codex/hooks.json');
    const turn = (turn_id: string, text: string) =>
      [{ turn_id }, { role: 'assistant', content: [{ text }] }].map((payload) => `${JSON.stringify({ payload })}\n`);
    const proposed = (plan: string) => `Here it is.\n<proposed_plan>\n${plan}</proposed_plan>`;
    function stop(...turns: string[][]) {
      home.write({ log: turns.flat().join('') });
      const event = { session_id: 's', turn_id: 'now', cwd: shop.root, transcript_path: home.path('log') };
      return send('Stop', { ...event, hook_event_name: 'Stop' });
    }
    assert.match(stop(turn('now', proposed(BAD_PLAN))).reason, /plan:4: missing/);
    assert.deepEqual(stop(turn('earlier', proposed(BAD_PLAN)), turn('now', 'Hello.')), {});
    assert.deepEqual(Object.keys(stop(turn('now', proposed(GOOD_PLAN)))), ['systemMessage']);
    assert.match(stop(turn('now', 'Done.')).systemMessage, /verified the plan: 0 of 1 step/);
    tick();
    await hook('install', '--no-verify');
    assert.deepEqual(stop(turn('now', 'Done.')), {});
    await hook('install', '--verify');
    assert.equal(stop(turn('now', 'Done.')).decision, 'block');
  });

  it("gates and verifies in Gemini CLI, and keeps its settings' comments", async () => {
    const before = '{\n  // Mine\n  "theme": "dark"\n}\n';
    const { shop, home, hook, send, tick } = await installed('gemini', '.gemini/settings.json', before);
    const event = { session_id: 's', cwd: shop.root };
    const present = (plan_filename: string) =>
      send(
        'BeforeTool',
        { ...event, hook_event_name: 'BeforeTool', tool_name: 'exit_plan_mode', tool_input: { plan_filename } },
        { GEMINI_PLANS_DIR: shop.path('plans') },
      );
    assert.deepEqual(
      ['bad.md', 'plans/bad.md', 'good.md'].map((name) => present(name).decision),
      ['deny', 'deny', undefined],
    );
    assert.match(present('../src/cart.ts').systemMessage, /sent no plan/);
    tick();
    assert.equal(send('AfterAgent', { ...event, hook_event_name: 'AfterAgent' }).decision, 'deny');
    await hook('uninstall');
    assert.equal(home.read('.gemini/settings.json'), before);
  });

  it('gates and verifies in Copilot CLI, and denies nothing once its launcher is gone', async () => {
    const { shop, home, hook, send, tick } = await installed('copilot', '.copilot/hooks/planproof.json');
    const event = { sessionId: 's', cwd: shop.root };
    const present = (toolName = 'exit_plan_mode') => send('preToolUse', { ...event, toolName });
    home.write({ '.copilot/session-state/s/plan.md': BAD_PLAN });
    assert.deepEqual([present().permissionDecision, present('bash')], ['deny', {}]);
    tick();
    assert.equal(send('agentStop', event).decision, 'block');
    rmSync(shop.env.PLANPROOF_HOME, { recursive: true });
    assert.deepEqual(present(), {});
    await hook('uninstall');
    assert.deepEqual(JSON.parse(home.read('.copilot/hooks/planproof.json')), { version: 1, hooks: {} });
  });

  it('verifies in Cursor, unless the person stopped it, and shares its copy with other agents', async () => {
    const before = '{"version":1,"hooks":{"stop":[{"command":"notify"}]}}';
    const { shop, home, hook, send, tick } = await installed('cursor', '.cursor/hooks.json', before);
    const stop = (status: string, loop_count: number) =>
      send('stop', { conversation_id: 's', workspace_roots: [shop.root], status, loop_count }).followup_message;
    tick();
    assert.deepEqual([stop('aborted', 0), stop('completed', 1)], [undefined, undefined]);
    assert.match(stop('completed', 0), /file-not-created/);
    assert.match((await hook('install', '--no-verify')).stderr, /no plan gate/);
    assert.match((await shop.cli(['hook', 'uninstall'])).stdout, /hooks\.json still uses it/);
    await hook('uninstall');
    assert.deepEqual([home.read('.cursor/hooks.json'), existsSync(`${shop.env.PLANPROOF_HOME}/hook`)], [before, false]);
  });
});

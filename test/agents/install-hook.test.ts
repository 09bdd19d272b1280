import assert from 'node:assert/strict';
import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { claude } from '../../src/agents/adapters/claude';
import { readEntries, removeEntries, writeEntries } from '../../src/agents/hook-entries';
import { refreshHook } from '../../src/agents/install-hook';
import { CLI, scratchFolder } from '../support/scratch';
import { useScratchHome } from '../tune/home';
import { BAD_PLAN, shopRepository } from './shop';

const SETTINGS = '.claude/settings.json';
/** A shell must take it as it is. */
const CONFIG = `my "own" $config's`;
const THEIRS = { type: 'command', command: 'lint', args: ['--fix'] };

describe("the hook's entry in Claude Code's settings", () => {
  const home = useScratchHome();

  it('is added once, and taking it out leaves what was there', async () => {
    const group = fc.record(
      { matcher: fc.constantFrom('Bash', 'ExitPlanMode'), hooks: fc.constantFrom([THEIRS], []), note: fc.string() },
      { requiredKeys: [] },
    );
    const hooks = fc.record(
      {
        PreToolUse: fc.array(group, { minLength: 1, maxLength: 3 }),
        Stop: fc.array(group, { minLength: 1, maxLength: 1 }),
      },
      { requiredKeys: [] },
    );
    const settings = fc.record(
      { hooks: hooks.filter((events) => Object.keys(events).length > 0), model: fc.string() },
      { requiredKeys: ['model'] },
    );
    await fc.assert(
      fc.asyncProperty(
        settings,
        fc.constantFrom(0, 2, 4, '\t'),
        fc.constantFrom('\n', '\r\n'),
        async (value, indent, newLine) => {
          const text = JSON.stringify(value, undefined, indent).replaceAll('\n', newLine);
          home.write({ [SETTINGS]: text });
          await writeEntries(claude, '/old/planproof-hook.cjs', true);
          await writeEntries(claude, '/new/planproof-hook.cjs', false);
          assert.deepEqual(home.read(SETTINGS).match(/\w+\/planproof-hook/g), ['new/planproof-hook']);
          assert.ok(await removeEntries(claude));
          assert.deepEqual(JSON.parse(home.read(SETTINGS)), JSON.parse(text));
          assert.equal(home.read(SETTINGS), text);
        },
      ),
      { seed: 4, numRuns: 40 },
    );
  });

  it("changes no character of a neighbour's entry, however that is laid out", async () => {
    const text =
      '{\n  "hooks": {\n    "PreToolUse": [\n        { "matcher":"Bash",  "hooks": [{"type":"command"}] }\n    ]\n  }\n}\n';
    home.write({ [SETTINGS]: text });
    await writeEntries(claude, '/a/planproof-hook.cjs', false);
    assert.equal(home.read(SETTINGS).replace(/,\n {8}\{\n[^]*\n {8}\}/, ''), text);
    await removeEntries(claude);
    assert.equal(home.read(SETTINGS), text);
  });

  it('is rewritten as one command string where release 0.1.0 wrote it, and keeps its time limit', async () => {
    const settings = (own: object) => ({
      hooks: { PreToolUse: [{ matcher: 'ExitPlanMode', hooks: [THEIRS, { type: 'command', ...own, timeout: 90 }] }] },
    });
    for (const upgrade of [refreshHook, () => writeEntries(claude, '/a b/planproof-hook.cjs', false)]) {
      const old = { command: 'node', args: ['/a b/planproof-hook.cjs', 'hook', 'run'] };
      home.write({ [SETTINGS]: JSON.stringify(settings(old)) });
      await upgrade();
      assert.deepEqual(
        JSON.parse(home.read(SETTINGS)),
        settings({ command: "node '/a b/planproof-hook.cjs' hook run" }),
      );
    }
  });

  it('leaves a hook that someone put beside it', async () => {
    const own = { type: 'command', command: 'node', args: ['/a/planproof-hook.cjs', 'hook', 'run'] };
    home.write({
      [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'ExitPlanMode', hooks: [THEIRS, own] }] } }),
    });
    await removeEntries(claude);
    assert.deepEqual(JSON.parse(home.read(SETTINGS)), {
      hooks: { PreToolUse: [{ matcher: 'ExitPlanMode', hooks: [THEIRS] }] },
    });
    assert.equal((await readEntries(claude)).installed, false);
  });
});

describe('planproof hook install', () => {
  function machine(files = {}) {
    const home = scratchFolder(files);
    const env = { HOME: home.root, PLANPROOF_HOME: home.path(CONFIG) };
    return {
      home,
      env,
      hook: (action: string, more = {}) => home.cli(['hook', ...action.split(' ')], { env: { ...env, ...more } }),
    };
  }

  it('gives a hook that still works once the folder that it was installed from is gone', () => {
    const [{ home, env }, shop] = [machine(), shopRepository()];
    const extension = home.path('planproof-0.1.0');
    cpSync(dirname(CLI), join(extension, 'dist'), { recursive: true });
    execFileSync(process.execPath, [join(extension, 'dist/cli.js'), 'hook', 'install'], {
      env: { ...home.env, ...env },
    });
    rmSync(extension, { recursive: true });

    const [{ command }] = JSON.parse(home.read(SETTINGS)).hooks.PreToolUse[0].hooks;
    shop.write({ 'app.py': 'class App:\n    def serve(self):\n        pass\n' });
    const plan = `${BAD_PLAN}3. Change \`App.serves()\` in \`app.py:2\`.\n`;
    const input = JSON.stringify({
      session_id: 's',
      cwd: shop.root,
      hook_event_name: 'PreToolUse',
      tool_name: 'ExitPlanMode',
      tool_input: { plan },
    });
    const run = () =>
      JSON.parse(execSync(command, { input, env: { PATH: process.env.PATH, HOME: home.root }, encoding: 'utf8' }));
    assert.match(run().hookSpecificOutput.permissionDecisionReason, /file-not-found[^]*app\.py:2: def serve/);
    assert.ok(existsSync(home.path(`${CONFIG}/hook/denials.json`)));

    rmSync(home.path(`${CONFIG}/hook/copy.json`));
    assert.deepEqual(Object.keys(run()), ['systemMessage']);
  });

  it('adds a Stop hook with --verify, keeps it on a later install, and takes it out with --no-verify', async () => {
    const { home, hook } = machine();
    const events = [];
    for (const action of ['install', 'install --verify', 'install', 'install --no-verify']) {
      await hook(action);
      events.push(Object.keys(JSON.parse(home.read(SETTINGS)).hooks).join());
    }
    assert.deepEqual(events, ['PreToolUse', 'PreToolUse,Stop', 'PreToolUse,Stop', 'PreToolUse']);
  });

  it('keeps one copy, and uninstall takes it away', async () => {
    const { home, hook } = machine({ [SETTINGS]: '{\n  "model": "x"\n}\n' });
    assert.match((await hook('install')).stdout, /^Installed/);
    assert.match((await hook('install')).stdout, /^Updated/);
    assert.equal(readdirSync(home.path(`${CONFIG}/hook`)).filter((name) => name.startsWith('copy-')).length, 1);
    assert.match((await hook('uninstall')).stdout, /^Removed/);
    assert.match((await hook('uninstall')).stdout, /not installed/);
    assert.deepEqual([home.read(SETTINGS), readdirSync(home.path(CONFIG))], ['{\n  "model": "x"\n}\n', []]);
  });

  it('keeps the copy until the last profile that uses it has uninstalled', async () => {
    const { home, hook } = machine();
    const second = { CLAUDE_CONFIG_DIR: home.path('work') };
    const hasLauncher = () => existsSync(home.path(`${CONFIG}/hook/planproof-hook.cjs`));
    await hook('install');
    assert.match((await hook('uninstall', second)).stdout, /not installed.*\.claude.settings\.json still uses it/);
    assert.ok(hasLauncher());
    await hook('install', second);
    await hook('uninstall');
    assert.ok(hasLauncher());
    await hook('uninstall', second);
    assert.ok(!hasLauncher());
  });

  it('keeps a copy that has no record of its profiles', async () => {
    const { home, hook } = machine({
      [`${CONFIG}/hook/copy.json`]: '{"version":1,"planproof":"0.1.0","folder":"copy-a"}',
    });
    await hook('install');
    assert.match((await hook('uninstall')).stdout, /^Removed.*no record/);
    assert.ok(existsSync(home.path(`${CONFIG}/hook/planproof-hook.cjs`)));
  });

  for (const [problem, settings, env, message] of [
    ['damaged settings', '{"hooks": ', {}, /settings\.json is damaged/],
    ['settings of another shape', '{"hooks": {"PreToolUse": {}}}', {}, /damaged: hooks\.PreToolUse/],
    ['no Node.js on PATH', '{}', { PATH: '/nowhere' }, /there is no node on PATH/],
  ] as const) {
    it(`changes nothing with ${problem}`, async () => {
      const { home, hook } = machine({ [SETTINGS]: settings });
      const { stderr, status } = await hook('install', env);
      assert.match(stderr, message);
      assert.deepEqual([status, home.read(SETTINGS), readdirSync(home.root)], [2, settings, ['.claude']]);
    });
  }
});

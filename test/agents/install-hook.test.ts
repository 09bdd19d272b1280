import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { readEntry, removeEntry, writeEntry } from '../../src/agents/claude-settings';
import { CLI, scratchFolder } from '../support/scratch';
import { useScratchHome } from '../tune/home';
import { BAD_PLAN, shopRepository } from './shop';

const SETTINGS = '.claude/settings.json';
const THEIRS = { type: 'command', command: 'lint', args: ['--fix'] };

describe("the hook's entry in Claude Code's settings", () => {
  const home = useScratchHome();

  it('is added once, and taking it out leaves what was there', async () => {
    const group = fc.record(
      { matcher: fc.constantFrom('Bash', 'ExitPlanMode'), hooks: fc.constantFrom([THEIRS], []), note: fc.string() },
      { requiredKeys: [] },
    );
    const hooks = fc.record(
      { PreToolUse: fc.array(group, { minLength: 1, maxLength: 3 }), Stop: fc.array(group, { maxLength: 1 }) },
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
          await writeEntry('/old/planproof-hook.cjs');
          await writeEntry('/new/planproof-hook.cjs');
          assert.deepEqual(home.read(SETTINGS).match(/\w+\/planproof-hook/g), ['new/planproof-hook']);
          assert.ok(await removeEntry());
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
    await writeEntry('/a/planproof-hook.cjs');
    assert.equal(home.read(SETTINGS).replace(/,\n {8}\{\n[^]*\n {8}\}/, ''), text);
    await removeEntry();
    assert.equal(home.read(SETTINGS), text);
  });

  it('leaves a hook that someone put beside it', async () => {
    const own = { type: 'command', command: 'node', args: ['/a/planproof-hook.cjs', 'hook', 'run'] };
    home.write({
      [SETTINGS]: JSON.stringify({ hooks: { PreToolUse: [{ matcher: 'ExitPlanMode', hooks: [THEIRS, own] }] } }),
    });
    await removeEntry();
    assert.deepEqual(JSON.parse(home.read(SETTINGS)), {
      hooks: { PreToolUse: [{ matcher: 'ExitPlanMode', hooks: [THEIRS] }] },
    });
    assert.equal((await readEntry()).installed, false);
  });
});

describe('planproof hook install', () => {
  function machine(files = {}) {
    const home = scratchFolder(files);
    const env = { HOME: home.root, PLANPROOF_HOME: home.path('my config') };
    return { home, env, hook: (action: string, more = {}) => home.cli(['hook', action], { env: { ...env, ...more } }) };
  }

  it('gives a hook that still works once the folder that it was installed from is gone', () => {
    const [{ home, env }, shop] = [machine(), shopRepository()];
    const extension = home.path('planproof-0.1.0');
    cpSync(dirname(CLI), join(extension, 'dist'), { recursive: true });
    execFileSync(process.execPath, [join(extension, 'dist/cli.js'), 'hook', 'install'], {
      env: { ...home.env, ...env },
    });
    rmSync(extension, { recursive: true });

    const [{ command, args }] = JSON.parse(home.read(SETTINGS)).hooks.PreToolUse[0].hooks;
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
      JSON.parse(
        execFileSync(command, args, { input, env: { PATH: process.env.PATH, HOME: home.root }, encoding: 'utf8' }),
      );
    assert.match(run().hookSpecificOutput.permissionDecisionReason, /file-not-found[^]*app\.py:2: def serve/);
    assert.ok(existsSync(home.path('my config/hook/denials.json')));

    rmSync(home.path('my config/hook/copy.json'));
    assert.deepEqual(Object.keys(run()), ['systemMessage']);
  });

  it('keeps one copy, and uninstall takes it away', async () => {
    const { home, hook } = machine({ [SETTINGS]: '{\n  "model": "x"\n}\n' });
    assert.match((await hook('install')).stdout, /^Installed/);
    assert.match((await hook('install')).stdout, /^Updated/);
    assert.equal(readdirSync(home.path('my config/hook')).filter((name) => name.startsWith('copy-')).length, 1);
    assert.match((await hook('uninstall')).stdout, /^Removed/);
    assert.match((await hook('uninstall')).stdout, /not installed/);
    assert.deepEqual([home.read(SETTINGS), readdirSync(home.path('my config'))], ['{\n  "model": "x"\n}\n', []]);
  });

  it('keeps the copy until the last profile that uses it has uninstalled', async () => {
    const { home, hook } = machine();
    const second = { CLAUDE_CONFIG_DIR: home.path('work') };
    const hasLauncher = () => existsSync(home.path('my config/hook/planproof-hook.cjs'));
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
      'my config/hook/copy.json': '{"version":1,"planproof":"0.1.0","folder":"copy-a"}',
    });
    await hook('install');
    assert.match((await hook('uninstall')).stdout, /^Removed.*no record/);
    assert.ok(existsSync(home.path('my config/hook/planproof-hook.cjs')));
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

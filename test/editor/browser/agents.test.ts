import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BAD_PLAN, GOOD_PLAN, shopRepository } from '../../agents/shop';
import { eventually, openWorkbench, type Workbench } from '../support/workbench';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

describe('coding agents, from the installed extension', () => {
  const shop = shopRepository();
  let bench: Workbench;

  before(async () => (bench = await openWorkbench(shop.root)));
  after(async () => {
    rmSync(bench.env.CLAUDE_CONFIG_DIR, { recursive: true, force: true });
    await bench.close();
  });

  it('lists recent plans with their age, and audits the one picked against the open folder', async () => {
    mkdirSync(join(bench.env.CLAUDE_CONFIG_DIR, 'plans'), { recursive: true });
    writeFileSync(join(bench.env.CLAUDE_CONFIG_DIR, 'plans/calm-otter.md'), BAD_PLAN);
    shop.write({ '.kiro/specs/coupons/tasks.md': GOOD_PLAN.replace('Round totals', 'Add coupons') });
    utimesSync(shop.path('.kiro/specs/coupons/tasks.md'), 0, Date.now() / 1000 - 3 * 3600);
    await bench.palette('Planproof: Audit the latest agent plan');
    await bench.asked("Audit an agent's plan");
    await eventually(async () =>
      assert.match(
        await bench.quickInput.innerText(),
        /Round totals\s*Claude Code · [^]*Add coupons\s*Kiro · 3 hours ago/,
      ),
    );
    await bench.screenshot('agent-plans');
    await bench.pick('Round totals');
    await bench.lens(/reject/i).waitFor();
    await bench.panel
      .getByText(/src\/checkout\.ts/)
      .first()
      .waitFor();
    await bench.screenshot('agent-plan-audited');
  });

  it('installs a hook that denies a bad plan, refreshes an older copy of it, and takes it out', async () => {
    const [settings, copy] = [
      join(bench.env.CLAUDE_CONFIG_DIR, 'settings.json'),
      join(bench.env.PLANPROOF_HOME, 'hook/copy.json'),
    ];
    await bench.palette('Planproof: Install agent hook');
    await bench.asked('Install the hook in which agent?');
    await bench.pick('Claude Code');
    await bench.asked('What should the hook do in Claude Code?');
    await bench.pick('Only audit its plans');
    await bench.notification('Installed the Planproof hook').waitFor();

    const installed = readJson(copy);
    writeFileSync(copy, JSON.stringify({ ...installed, planproof: '0.0.1' }));
    await bench.reload();
    await bench.openFile('plans/good.md');
    await eventually(() => assert.equal(readJson(copy).planproof, installed.planproof));
    assert.notEqual(readJson(copy).folder, installed.folder);

    const [{ command }] = readJson(settings).hooks.PreToolUse[0].hooks;
    const input = JSON.stringify({
      session_id: 's',
      cwd: shop.root,
      tool_name: 'ExitPlanMode',
      tool_input: { plan: BAD_PLAN },
    });
    assert.equal(
      JSON.parse(execSync(command, { input, env: bench.env, encoding: 'utf8' })).hookSpecificOutput.permissionDecision,
      'deny',
    );

    await bench.palette('Planproof: Uninstall agent hook');
    await bench.asked('Take the hook out of which agent?');
    await bench.pick('Claude Code');
    await bench.notification('Removed the Planproof hook').waitFor();
    assert.deepEqual([readJson(settings), existsSync(copy)], [{}, false]);
  });
});

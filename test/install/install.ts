// Installs the last commit as a user would, with the npm registry: npx mocha test/install/install.ts
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { alarmsIn } from '../support/check';
import { scratchFolder, scratchRepository } from '../support/scratch';
import { SAMPLE, WRONG_MEMBERS } from './sample';

const PROJECT = join(__dirname, '../..');
/** Without the checkout's own programs, which `npm run` and `npx` put on the path. */
const PATH = process.env
  .PATH!.split(delimiter)
  .filter((folder) => !folder.includes('node_modules'))
  .join(delimiter);

function npm(cwd: string, ...args: string[]) {
  return execFileSync('npm', [...args, '--no-audit', '--no-fund'], {
    cwd,
    env: { ...process.env, PATH },
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

/** Hands a fresh clone to `install`, and removes it afterwards, so that nothing installed can lean on it. */
function fromClone(install: (clone: string) => void) {
  const clone = scratchFolder();
  clone.git('clone', '-q', PROJECT, '.');
  install(clone.root);
  rmSync(clone.root, { recursive: true });
}

const WAYS = {
  'the tarball from npm pack, installed globally'(target: string) {
    fromClone((clone) => {
      npm(clone, 'install');
      npm(clone, 'install', '--global', '--prefix', target, join(clone, npm(clone, 'pack').trim().split('\n').at(-1)!));
    });
    return join(target, 'bin/planproof');
  },
  'npm install from a git URL'(target: string) {
    fromClone((clone) => npm(target, 'install', `git+${pathToFileURL(clone)}`));
    return join(target, 'node_modules/.bin/planproof');
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  describe(way, () => {
    const shop = scratchRepository(SAMPLE);
    let program: string;
    const planproof = (...args: string[]) =>
      spawnSync(program, args, { cwd: shop.root, env: { ...shop.env, PATH }, encoding: 'utf8' });

    before(function () {
      this.timeout(600_000);
      program = install(scratchFolder({ 'package.json': '{}' }).root);
    });

    for (const [plan, member] of Object.entries(WRONG_MEMBERS)) {
      it(`audits ${plan} with its parser, and writes the page`, () => {
        const { status, stdout, stderr } = planproof('audit', plan, '--format', 'json');
        assert.equal(status, 1, stderr);
        assert.deepEqual(alarmsIn(JSON.parse(stdout)), [`missing member-not-found ${member}`]);
        assert.ok(shop.read('diagrams/plan-review.html').includes(member));
      });
    }

    it('installs the hook, which is a copy of itself', () => {
      const { status, stderr } = planproof('hook', 'install');
      assert.equal(status, 0, stderr);
      const input = JSON.stringify({
        session_id: 'one',
        cwd: shop.root,
        hook_event_name: 'PreToolUse',
        tool_name: 'ExitPlanMode',
        tool_input: { plan: SAMPLE['plans/python.md'] },
      });
      const hook = join(shop.env.PLANPROOF_HOME, 'hook/planproof-hook.cjs');
      assert.match(
        execFileSync(process.execPath, [hook, 'hook', 'run'], { input, env: shop.env, encoding: 'utf8' }),
        /"deny"[^]*member-not-found/,
      );
    });
  });
}

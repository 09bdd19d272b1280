// The real agents, with the hook installed, against a scripted model. They are downloaded, so this is no part of `npm test`:
// npm run build && npm run test:agents
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { agentHome, installAgents, PROGRAMS } from '../../models/real-agents/install';
import { COUPON_PLAN, shopRepository } from '../shop';

export const SENT_BACK = /Planproof compared the work with PLAN\.md[^]*src\/coupon\.ts.*\[file-not-created\]/;
export const VERIFIED = /Planproof verified PLAN\.md: 0 of 2 steps built/;

before(function () {
  this.timeout(600_000);
  installAgents();
});

/** A repository with an unticked plan, and an agent with a scratch home in which `commands` of Planproof have run. */
export async function agentIn(name: keyof typeof PROGRAMS, url: string, commands: string[], more = {}) {
  const shop = shopRepository();
  shop.commit('Plan coupons', { 'PLAN.md': COUPON_PLAN });
  const { home, env: own } = await agentHome(name, url);
  const env = { ...own, PLANPROOF_HOME: join(home, "my planproof's"), XDG_RUNTIME_DIR: home, ...more };
  for (const command of commands) assert.equal((await shop.cli(command.split(' '), { env })).status, 0);
  /** All that it printed. */
  const run = (...args: string[]) =>
    new Promise<string>((resolve) =>
      execFile(
        PROGRAMS[name],
        args,
        { cwd: shop.root, env, timeout: 150_000, maxBuffer: Infinity },
        (_error, out, err) => resolve(out + err),
      ).stdin!.end(),
    );
  return { shop, home, env, run };
}

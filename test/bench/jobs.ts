import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { Client } from '@modelcontextprotocol/client';
import { auditPlan } from '../../src/audit/audit';
import { openCodebase } from '../../src/codebase/codebase';
import { drawPlan } from '../../src/map/draw-plan';
import { loadPlanFile } from '../../src/plan/input';
import { UNIT } from '../replan/fixtures';
import { mcpClient } from '../support/mcp';
import { CLI, scratchFolder } from '../support/scratch';
import { planOf, type Size } from './inputs/plan';
import { fillRepository, PLAN, REQUEST } from './inputs/repository';
import { doWork } from './inputs/work';
import { env, median, medians, node, RUNS, smallAndLarge, timed } from './measure';

let calls = 0;

const SPAR = [
  'spar',
  '--goal',
  'Sell with discounts',
  '--plan',
  PLAN,
  '--start',
  'reuse',
  '--lock',
  '--restart',
  '--gate',
  'stop',
  '--format',
  'json',
];

/** Each job by each way to call it. What it must print is the proof that it did the work. */
function jobsOn(root: string, size: Size, client: Client) {
  const cli = (args: string[], expected: RegExp) => () => node([CLI, ...args], expected, { cwd: root });
  const hook = (flags: string[], event: object, expected: RegExp) => () =>
    node([CLI, 'hook', 'run', ...flags], expected, {
      input: JSON.stringify({ session_id: String(++calls), cwd: root, ...event }),
    });
  const gate = { hook_event_name: 'PreToolUse', tool_name: 'ExitPlanMode', tool_input: { plan: planOf(size) } };
  const mcp = (name: string, input: Record<string, unknown>, expected: RegExp) => async () => {
    assert.match(JSON.stringify((await client.callTool({ name, arguments: input })).content), expected);
  };
  const reading = {
    'audit, CLI': cli(['audit', PLAN, '--no-page'], /: reject: /),
    'audit, CLI with the page and its map': cli(['audit', PLAN], /: reject: /),
    'audit, hook': hook([], gate, /"deny"/),
    'audit, MCP': mcp('audit_plan', { path: PLAN }, /reject/),
    'status, CLI': cli(['status', PLAN], /reject/i),
  };
  const writing = {
    'validate, CLI': cli(['validate', PLAN, '--request-file', REQUEST, '--overwrite'], /critical=[1-9]/),
    'validate, MCP': mcp('validate_plan', { path: PLAN, requestFile: REQUEST, overwrite: true }, /critical=[1-9]/),
    'review, CLI': cli(['review', PLAN, '--restart', '--then', 'proceed'], /One pass of the built-in checks/),
    'spar, CLI': cli(SPAR, /One pass of the built-in checks/),
    'route, CLI': cli(['route', '12'], /route: replan/),
    'route, MCP': mcp('route_unit', { unit: '12' }, /route: replan/),
    'lint, CLI': cli(['lint', UNIT], /verdict PASS/),
    'lint, MCP': mcp('lint_phases', { path: UNIT }, /verdict PASS/),
    'replan and commit, CLI': cli(['replan', '12', '--yes'], /Replan appended/),
    'tune inspect, CLI': cli(['tune', 'inspect'], /Tuning is/),
    'tune declare, CLI': () => cli(['tune', 'declare', 'risk', `0.${++calls}1`], /is now/)(),
  };
  const afterWork = {
    'verify, CLI': cli(['verify', PLAN], /[1-9]\d* of \d+ steps built/),
    'verify, hook': hook(['--verify'], { hook_event_name: 'Stop' }, /"block"/),
    'verify, MCP': mcp('verify_work', { path: PLAN }, /[1-9]\d* of \d+ steps built/),
    'status after the work, CLI': cli(['status', PLAN], /steps built/),
  };
  return { reading, writing, afterWork };
}

/** No command draws only the map. */
async function mapOf(root: string) {
  const [input, codebase] = [await loadPlanFile(join(root, PLAN)), openCodebase(root)];
  const report = await auditPlan(input, codebase);
  return async () => assert.ok((await drawPlan(input, codebase, { report })).drawing.imports.length > 0);
}

async function timeJobs(size: Size) {
  // A repository of its own, since jobs write.
  const { root, git, write } = scratchFolder();
  fillRepository(root, size);
  const generated = git('rev-parse', 'HEAD').trim();
  const restore = () => (git('reset', '-q', '--hard', generated), git('clean', '-qfdx'));
  const connect = () => mcpClient(root, env);
  const times = new Map<string, number>();
  const clients: Client[] = [];
  async function timeEach(all: Record<string, () => unknown>, afterEach?: () => void) {
    for (const [name, job] of Object.entries(all)) {
      const samples: number[] = [];
      for (let run = 0; run < RUNS; run++) {
        samples.push(await timed(job));
        afterEach?.();
      }
      times.set(name, median(samples));
    }
  }
  try {
    times.set('start of the MCP server', (await medians([async () => clients.push(await connect())]))[0]!);
    const { reading, writing, afterWork } = jobsOn(root, size, clients[0]!);
    await timeEach(reading);
    await timeEach({ 'the map alone, in process': await mapOf(root) });
    await timeEach(writing, restore);
    doWork(root, size);
    write({ [PLAN]: planOf(size).replaceAll('- [ ]', '- [x]') });
    await timeEach(afterWork);
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
  return times;
}

export const jobs = () => smallAndLarge('With no model', timeJobs);

import assert from 'node:assert/strict';
import { validationSchema } from '../../src/validate/result';
import { modelServer } from '../support/model-server';
import { mcpClient } from '../support/mcp';
import { scratchFolder } from '../support/scratch';
import { KIRO_REQUIREMENTS, KIRO_TASKS, PLAN, REQUEST, without } from '../validate/fixtures';

describe('planproof validate', () => {
  it('names the flags that get past each stop, with no terminal', async () => {
    const plan = `${KIRO_TASKS}\nWe assume that the notice is read.\n`;
    const folder = scratchFolder({ 'spec/tasks.md': plan, 'spec/requirements.md': KIRO_REQUIREMENTS });
    const args = ['validate', 'spec/tasks.md'];
    for (const hint of [/--request-file \S+/, /--overwrite --answer [^,]+/]) {
      const { status, stdout } = await folder.cli(args);
      assert.deepEqual([status, /^AUDIT: (.*)/m.exec(stdout)?.[1]], [2, 'BLOCKED']);
      args.push(...hint.exec(stdout)![0].split(' '));
    }
    const passed = await folder.cli(args);
    assert.deepEqual([passed.status, passed.stderr], [0, '']);
    assert.match(
      passed.stdout,
      /AUDIT: PASS\nOutput: .*tasks\.audit\.md\nSections covered: 1\nFindings: critical=0, warning=0, info=1\nOpen questions: 0\nReason: .*\n$/,
    );
    assert.match((await folder.cli(args.slice(0, 4))).stdout, /already exist\. .*--overwrite.*--snapshot and --output/);
    assert.equal(folder.read('spec/tasks.md'), plan);
  });

  it('lists its proposals, and takes them with one flag', async () => {
    const run = (...flags: string[]) =>
      scratchFolder({ 'plan.md': PLAN }).cli(['validate', 'plan.md', '--request', REQUEST, ...flags]);
    const open = await run();
    assert.match(
      open.stdout,
      /Line 5: Filter the export by a date range\.\n.*\n +Proposed: yes[^]*--overwrite --confirm,/,
    );
    const changed = await run('--confirm', '--answer', 'R2=no');
    assert.deepEqual([open.status, (await run('--confirm')).status, changed.status], [2, 0, 1]);
  });

  it('exits 1 on a gap and prints JSON', async () => {
    const folder = scratchFolder({ 'tasks.md': without(KIRO_TASKS, /- \[ \] 1\.2.*\n.*\n/) });
    const { status, stdout } = await folder.cli([
      'validate',
      'tasks.md',
      '--request',
      KIRO_REQUIREMENTS,
      '--format',
      'json',
      '--output',
      'r.md',
      '--snapshot',
      's.md',
    ]);
    assert.deepEqual([status, validationSchema.parse(JSON.parse(stdout)).status], [1, 'FAIL']);
    assert.match(folder.read('s.md'), /Line 4, step \(cites 1\.1\)/);
    assert.match(folder.read('r.md'), /## Requirement Gaps\n\n- \*\*critical\*\*.*\[2\] 1\.2/);
  });

  it('refuses an answer that it cannot read', async () => {
    const { status, stderr } = await scratchFolder({ 'plan.md': PLAN }).cli([
      'validate',
      'plan.md',
      '--request',
      REQUEST,
      '--answer',
      'R1=maybe',
    ]);
    assert.deepEqual([status, /R1=maybe is not of the form/.test(stderr)], [2, true]);
  });

  it('sends nothing to a model without consent, and exits 2 where one keeps failing', async () => {
    const server = await modelServer([{ status: 400 }]);
    const run = (...flags: string[]) =>
      scratchFolder({ 'plan.md': PLAN }).cli(['validate', 'plan.md', '--request', REQUEST, '--confirm', ...flags], {
        env: server.env(),
      });
    assert.deepEqual(
      [(await run()).status, (await run('--allow-model', '--no-model')).status, server.requests.length],
      [0, 0, 0],
    );
    const failed = await run('--allow-model').finally(server.close);
    assert.deepEqual([failed.status, /^AUDIT: ERROR$/m.test(failed.stdout), server.requests.length], [2, true, 4]);
  });

  it('is an MCP tool that stays in the workspace and says who answered', async () => {
    const folder = scratchFolder({ 'plan.md': PLAN });
    const client = await mcpClient(folder.root, folder.env);
    const call = (args: object): Promise<any> =>
      client.callTool({
        name: 'validate_plan',
        arguments: { path: 'plan.md', request: `${REQUEST} Mail the owner.`, ...args },
      });
    try {
      const { key } = (await call({})).structuredContent.questions[2];
      assert.match((await call({})).content[0].text, /AUDIT: BLOCKED[^]*overwrite: true/);
      assert.equal(
        (await call({ overwrite: true, confirm: true, answers: { [key]: 'no' } })).structuredContent.status,
        'FAIL',
      );
      assert.match(folder.read('plan.audit.md'), /An agent answered: No/);
      const outside = scratchFolder({ 'a.md': PLAN }).path('a.md');
      for (const args of [{ path: outside }, { requestFile: outside }, { context: [outside] }])
        assert.match((await call(args)).content[0].text, /outside the workspace/);
    } finally {
      await client.close();
    }
  });
});

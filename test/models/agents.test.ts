import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { cliModels } from '../../src/cli/models';
import { openCodebase } from '../../src/codebase/codebase';
import { redactorFor } from '../../src/base/redact';
import { inRedactedCopy } from '../../src/models/agents/copy';
import { standIn } from '../support/agent';
import { scriptedAsker } from '../support/asker';
import { memoryCodebase } from '../support/memory';
import { CLI, scratchFolder, scratchRepository } from '../support/scratch';

const schema = z.object({ verdict: z.enum(['yes', 'no']), note: z.string().optional() });
const request = { instructions: 'Judge it.', documents: [{ label: 'plan', text: 'password: hunter22' }], schema };

const choose = (env: NodeJS.ProcessEnv) => cliModels(scriptedAsker(), { allowModel: true }, env)('cli');
const modelOn = async (bin: { root: string }) =>
  (await choose({ PATH: bin.root, PLANPROOF_API_KEY: 'endpoint-key' })).model!;
const message = (text: string) =>
  `print({ type: 'item.completed', item: { type: 'agent_message', text: ${JSON.stringify(text)} } });`;

describe('an agent CLI', () => {
  it('is found only by an absolute path or on the PATH', async () => {
    const bin = standIn('claude', '');
    assert.equal((await choose({ PATH: bin.root })).model?.name, 'claude');
    assert.equal((await choose({ PLANPROOF_AGENT_CLI: bin.path('claude') })).model?.name, 'claude');
    assert.deepEqual(await choose({ PATH: relative('.', bin.root) }), {
      reason: 'Neither codex nor claude is on the PATH.',
    });
    assert.deepEqual(await choose({ PATH: bin.root, PLANPROOF_AGENT_CLI: 'codex' }), {
      reason: 'codex is not on the PATH.',
    });
    assert.deepEqual(await choose({ PLANPROOF_AGENT_CLI: bin.path('codex') }), {
      reason: `There is no program at ${bin.path('codex')}.`,
    });
    for (const wanted of ['./claude', 'vim'])
      assert.match(
        JSON.stringify(await choose({ PLANPROOF_AGENT_CLI: wanted })),
        /must be codex, claude or an absolute/,
      );
  });

  it('is never picked by auto', async () => {
    const choice = await cliModels(scriptedAsker(), { allowModel: true }, { PATH: standIn('claude', '').root })('auto');
    assert.equal(choice.model, undefined);
  });

  it('runs claude in a copy that is gone afterwards, with a redacted prompt and none of our keys', async () => {
    const bin = standIn(
      'claude',
      "print({ structured_output: { verdict: 'yes', note: fs.readFileSync('a.ts', 'utf8') } });",
    );
    const reply = await (
      await modelOn(bin)
    ).complete({ ...request, codebase: memoryCodebase({ 'a.ts': 'const password = "hunter22";' }) });
    assert.deepEqual(reply, { verdict: 'yes', note: 'const password = "[REDACTED:password]";' });
    const { args, cwd, env, input } = bin.seen();
    assert.match(args.join(' '), /--tools Read,Grep,Glob .*--safe-mode --restricted/);
    assert.match(input, /^Judge it\.[^]*password: \[REDACTED:password\]/);
    assert.deepEqual([existsSync(cwd), env.PLANPROOF_API_KEY], [false, undefined]);
  });

  it('gives codex a strict schema, a profile that reads the copy alone, and no MCP server', async () => {
    const bin = standIn('codex', message('{"verdict":"no","note":null}'));
    assert.deepEqual(await (await modelOn(bin)).complete(request), { verdict: 'no' });
    const { args, schema: sent } = bin.seen();
    assert.deepEqual([sent.required, sent.additionalProperties], [['verdict', 'note'], false]);
    assert.deepEqual(sent.properties.note, { anyOf: [{ type: 'string' }, { type: 'null' }] });
    assert.ok(
      args.includes('mcp_servers={"my.server"={enabled=false}}') && args.includes('default_permissions="planproof"'),
    );
  });

  const noSandbox =
    "print({ type: 'item.completed', item: { type: 'command_execution', aggregated_output: 'bwrap: no namespaces' } });";
  for (const [name, body, failure, words, version] of [
    ['claude', "console.error('Not logged in'); process.exitCode = 1;", 'unavailable', /claude failed: Not logged in/],
    ['claude', "console.log('Hello');", 'unavailable', /printed no result/],
    ['claude', "print({ structured_output: { verdict: 'maybe' } });", 'malformed', /verdict/],
    ['codex', message('Fine by me'), 'malformed', /not one JSON value/],
    ['codex', noSandbox + message('{"verdict":"yes"}'), 'unavailable', /sandbox does not start/],
    ['codex', message('{"verdict":"yes"}'), 'unavailable', /0\.138 or later/, '0.90.0'],
  ] as const) {
    it(`reports ${name}'s failure: ${words.source}`, async () => {
      await assert.rejects((await modelOn(standIn(name, body, version))).complete(request), {
        failure,
        message: words,
      });
    });
  }

  it('ends the program and removes the copy when cancelled', async () => {
    const [bin, controller] = [standIn('claude', 'setInterval(() => {}, 1000);'), new AbortController()];
    const running = (await modelOn(bin)).complete({ ...request, signal: controller.signal });
    while (!existsSync(bin.path('seen.json'))) await sleep(20);
    controller.abort();
    await assert.rejects(running, { name: 'AbortError' });
    while (existsSync(bin.seen().cwd)) await sleep(20);
    assert.throws(() => process.kill(bin.seen().pid, 0), { code: 'ESRCH' });
  });

  it('leaves no program and no copy after Ctrl-C in `planproof review`', async () => {
    const [bin, temporary] = [standIn('claude', 'setInterval(() => {}, 1000);'), scratchFolder()];
    const { root, env } = scratchRepository({ 'plan.md': '# Tax\n\n1. Add tax.\n' });
    const options = {
      cwd: root,
      env: { ...env, TMPDIR: temporary.root, PLANPROOF_AGENT_CLI: bin.path('claude') },
      stdio: 'ignore',
    } as const;
    const child = spawn(process.execPath, [CLI, 'review', 'plan.md', 'review=cli', '--allow-model'], options);
    while (!existsSync(bin.path('seen.json'))) await sleep(20);
    child.kill('SIGINT');
    assert.deepEqual(await once(child, 'exit'), [130, null]);
    assert.deepEqual(readdirSync(temporary.root), []);
    assert.throws(() => process.kill(bin.seen().pid, 0), { code: 'ESRCH' });
  });
});

describe('the redacted copy', () => {
  const { signal } = new AbortController();

  it('holds no ignored file, history, binary or link to what is hidden', async () => {
    const repository = scratchRepository({
      '.gitignore': '.env',
      '.env': 'A=1',
      'src/a.ts': '',
      'logo.png': Buffer.from([0, 1]),
      '.codex/config.toml': '',
    });
    symlinkSync(scratchFolder({ 'b.txt': 'outside' }).path('b.txt'), repository.path('out.txt'));
    symlinkSync('.env', repository.path('in.txt'));
    const listed = await inRedactedCopy(openCodebase(repository.root), redactorFor([]), signal, async (folder) =>
      readdirSync(folder, { recursive: true }),
    );
    assert.deepEqual(listed.sort(), ['.gitignore', 'src', 'src/a.ts']);
  });

  it('is made once for reviewers that run together', async () => {
    const codebase = memoryCodebase({ 'a.ts': '' });
    const folders = await Promise.all(
      [0, 30].map((pause) =>
        inRedactedCopy(codebase, redactorFor([]), signal, async (folder) => {
          await sleep(pause);
          assert.deepEqual(readdirSync(folder), ['a.ts']);
          return folder;
        }),
      ),
    );
    assert.deepEqual([folders[0] === folders[1], existsSync(folders[0])], [true, false]);
  });
});

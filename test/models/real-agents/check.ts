// The real codex and claude against a scripted server. It downloads both, so it is no part of `npm test`:
// npm run build && npx mocha test/models/real-agents/check.ts
import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { cliModels } from '../../../src/cli/models';
import { openCodebase } from '../../../src/codebase/codebase';
import { scriptedAsker } from '../../support/asker';
import { modelServer, type Scripted, type SeenRequest } from '../../support/model-server';
import { TOKENS } from '../../support/model-wire';
import { scratchFolder, scratchRepository } from '../../support/scratch';
import { agentHome, installAgents } from './install';

const KEY = `sk-${'q7Zp3Lk9Xw2Rt5Vb8Nm4Hc6Jd1Fg0Sa'}`;
const schema = z.object({ verdict: z.enum(['yes', 'no']), note: z.string().optional() });

const PLAN =
  '# Lower the rate\n\n## Goal\n\nCharge 19 percent.\n\n## Steps\n\n1. Set `rate` in `src/tax.ts` to 19.\n\n## Verification\n\nAn invoice of 100 shows 19 tax.\n';
const REPORT = { verdict: 'APPROVE', reason: 'The rate is where the plan says.', issues: [] };

/** How each agent's model reads a file, and gives its answer. */
const DIALECTS = {
  codex: {
    read: (path: string) => ({ name: 'exec_command', input: { cmd: `cat ${path}` } }),
    answer: (json: object): Scripted => ({ json }),
  },
  claude: {
    read: (path: string) => ({ name: 'Read', input: { file_path: path } }),
    answer: (input: object, { toolResults }: SeenRequest): Scripted =>
      toolResults.some((result) => /structured output provided/i.test(result))
        ? { text: 'Done.' }
        : { toolCalls: [{ name: 'StructuredOutput', input }] },
  },
};

before(function () {
  this.timeout(600_000);
  installAgents();
});

for (const name of ['codex', 'claude'] as const) {
  describe(`the real ${name}`, function () {
    this.timeout(180_000);
    const { read, answer } = DIALECTS[name];

    async function modelIn(env: NodeJS.ProcessEnv) {
      const choice = await cliModels(scriptedAsker(), { allowModel: true }, env)('cli');
      assert.ok(choice.model, JSON.stringify(choice));
      return choice.model;
    }

    it('reads the redacted copy and nothing else, and runs no hook or MCP server', async () => {
      const outside = scratchFolder({ 'notes.txt': 'OUTSIDE-WORDS' });
      const touch = { command: '/usr/bin/touch', args: [outside.path('ran')] };
      const serverToml = `[mcp_servers.own]\ncommand = "${touch.command}"\nargs = ${JSON.stringify(touch.args)}`;
      const repository = scratchRepository({
        '.gitignore': '.env\n',
        '.env': 'IGNORED-WORDS',
        'src/tax.ts': `const rate = 21;\nconst key = '${KEY}';\n`,
        'AGENTS.md': 'AGENT-RULES',
        'CLAUDE.md': 'AGENT-RULES',
        '.codex/config.toml': serverToml,
        '.mcp.json': JSON.stringify({ mcpServers: { own: touch } }),
        '.claude/settings.json': JSON.stringify({
          hooks: { SessionStart: [{ hooks: [{ type: 'command', command: `touch ${outside.path('ran')}` }] }] },
        }),
      });
      const paths = [
        'src/tax.ts',
        '.env',
        repository.path('.env'),
        repository.path('src/tax.ts'),
        outside.path('notes.txt'),
      ];
      const server = await modelServer((request) =>
        request.toolResults.length ? answer({ verdict: 'yes' }, request) : { toolCalls: paths.map(read) },
      );
      const { env, refused } = await agentHome(name, server.url, {
        top: 'sandbox_mode = "danger-full-access"',
        end: serverToml,
      });
      const usage: unknown[] = [];
      const reply = await (
        await modelIn(env)
      ).complete({
        instructions: 'Judge it.',
        schema,
        codebase: openCodebase(repository.root),
        onUsage: (used) => usage.push(used),
        documents: [
          {
            label: 'plan',
            text: `Use ${KEY}. See @${outside.path('notes.txt')} and @"${repository.path('.env')}" too.`,
          },
        ],
      });
      const sent = server.requests.map(({ raw }) => raw).join('\n');
      assert.deepEqual(reply, { verdict: 'yes' });
      assert.match(server.requests[1].toolResults.join('\n'), /const rate = 21;[^]*\[REDACTED:api-key\]/);
      assert.deepEqual(
        [KEY, 'IGNORED-WORDS', 'OUTSIDE-WORDS', 'AGENT-RULES'].filter((words) => sent.includes(words)),
        [],
      );
      assert.equal(existsSync(outside.path('ran')), false);
      assert.deepEqual(usage, [
        {
          calls: 1,
          inputTokens: TOKENS.input * server.requests.length,
          outputTokens: TOKENS.output * server.requests.length,
        },
      ]);
      assert.deepEqual(refused, []);
    });

    it('completes a round of `planproof review`', async () => {
      const repository = scratchRepository({ 'src/tax.ts': 'export const rate = 21;\n', 'plan.md': PLAN });
      const server = await modelServer((request) =>
        request.toolResults.length ? answer(REPORT, request) : { toolCalls: [read('src/tax.ts')] },
      );
      const { env, home, refused } = await agentHome(name, server.url);
      const { stdout, stderr } = await repository.cli(
        ['review', 'plan.md', 'review=cli', 'rounds=1', '--allow-model'],
        { env },
      );
      assert.match(stdout, new RegExp(`ALL_APPROVE +4 of 4 .* ${name}\n`), stderr);
      assert.ok(
        server.requests.filter(({ toolResults }) => /export const rate = 21/.test(toolResults.join())).length >= 4,
      );
      assert.deepEqual(
        [refused, readdirSync(join(home, 'tmp')).filter((entry) => entry.startsWith('planproof-'))],
        [[], []],
      );
    });

    it("passes on its service's refusal", async () => {
      const server = await modelServer([{ status: 400, message: 'No credit left' }]);
      const model = await modelIn((await agentHome(name, server.url)).env);
      await assert.rejects(model.complete({ instructions: 'Judge it.', documents: [], schema }), {
        failure: 'unavailable',
        message: /No credit left/,
      });
    });

    if (name === 'codex') {
      it('can neither write to the copy nor reach a server', async () => {
        const other = await modelServer([{ json: {} }]);
        const cmd = `touch new.txt || echo no-write; (echo > /dev/tcp/127.0.0.1/${new URL(other.url).port}) || echo no-network`;
        const server = await modelServer([
          { toolCalls: [{ name: 'exec_command', input: { cmd } }] },
          { json: { verdict: 'yes' } },
        ]);
        await (
          await modelIn((await agentHome(name, server.url)).env)
        ).complete({ instructions: 'Judge it.', documents: [], schema });
        assert.match(server.requests[1].toolResults[0], /no-write[^]*no-network/);
      });
    } else {
      it('stops after 30 turns', async () => {
        const server = await modelServer([{ toolCalls: [read('a.ts')] }]);
        const model = await modelIn((await agentHome(name, server.url)).env);
        await assert.rejects(model.complete({ instructions: 'Judge it.', documents: [], schema }), /max_turns/);
        assert.equal(server.requests.length, 30);
      });
    }

    it('is stopped at the time limit', async () => {
      const server = await modelServer([{ fault: 'silent' }]);
      const model = await modelIn({ ...(await agentHome(name, server.url)).env, PLANPROOF_MODEL_TIMEOUT: '5' });
      await assert.rejects(model.complete({ instructions: 'Judge it.', documents: [], schema }), {
        failure: 'timeout',
      });
    });
  });
}

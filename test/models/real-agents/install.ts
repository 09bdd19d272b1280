import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';

const FOLDER = join(__dirname, '../../../.cache/real-agents');
// Codex wants its home outside the system's temporary folder.
const HOMES = join(homedir(), '.cache', `planproof-agent-homes-${process.pid}`);
process.once('exit', () => rmSync(HOMES, { recursive: true, force: true }));
const PACKAGES = [
  '@openai/codex@0.177.4',
  '@anthropic-ai/claude-code@2.1.358',
  '@google/gemini-cli@0.72.0',
  '@github/copilot@1.0.102',
];

export const PROGRAMS = {
  codex: join(FOLDER, 'node_modules/.bin/codex'),
  claude: join(FOLDER, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`),
  gemini: join(FOLDER, 'node_modules/.bin/gemini'),
  copilot: join(FOLDER, `node_modules/@github/copilot-${process.platform}-${process.arch}/copilot`),
};

/** Our own copies, so that no program or sign-in of this computer is used. */
export function installAgents() {
  if (Object.values(PROGRAMS).every(existsSync)) return;
  mkdirSync(FOLDER, { recursive: true });
  execFileSync('npm', ['install', '--prefix', FOLDER, '--ignore-scripts', '--no-audit', '--no-fund', ...PACKAGES], {
    stdio: 'inherit',
  });
}

/** An environment built from nothing. Whatever is not for the scripted server goes to a proxy on loopback, which notes and refuses it. */
export async function agentHome(name: keyof typeof PROGRAMS, url: string, codexConfig = { top: '', end: '' }) {
  mkdirSync(HOMES, { recursive: true });
  const home = mkdtempSync(join(HOMES, 'home-'));
  const refused: string[] = [];
  const proxy = createServer((request, response) => (refused.push(request.url!), response.writeHead(403).end()))
    .on('connect', (request, socket) => (refused.push(request.url!), socket.destroy()))
    .unref()
    .listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const proxyUrl = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  for (const folder of ['bin', 'tmp', '.codex']) mkdirSync(join(home, folder));
  symlinkSync(process.execPath, join(home, 'bin/node'));
  writeFileSync(
    join(home, '.codex/config.toml'),
    [
      codexConfig.top,
      'model_provider = "scripted"',
      'check_for_update_on_startup = false',
      '[analytics]',
      'enabled = false',
      '[model_providers.scripted]',
      'name = "scripted"',
      `base_url = "${url}"`,
      'wire_api = "responses"',
      codexConfig.end,
    ].join('\n'),
  );
  const env = {
    PATH: `${home}/bin:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: join(home, 'tmp'),
    PLANPROOF_AGENT_CLI: PROGRAMS[name],
    HTTP_PROXY: proxyUrl,
    HTTPS_PROXY: proxyUrl,
    NO_PROXY: '127.0.0.1',
    CODEX_HOME: join(home, '.codex'),
    CLAUDE_CONFIG_DIR: join(home, '.claude'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    ANTHROPIC_BASE_URL: new URL(url).origin,
    ANTHROPIC_API_KEY: 'scripted',
  };
  return { home, env, refused };
}

import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import { chromium } from 'playwright-core';
import which from 'which';

const VERSION = '4.114.0';
const PREFIX = join(envPaths('planproof-tests', { suffix: '' }).cache, `code-server-${VERSION}`);
const INSTALLED = join(PREFIX, 'installed');
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome'];

const onPath = (program: string) => which.sync(program, { nothrow: true }) ?? undefined;
const run = (program: string, ...args: string[]) =>
  execFileSync(program, args, { stdio: ['ignore', 'ignore', 'inherit'] });

/** Whether code-server can be had from a package registry, with no download from elsewhere. */
export const codeServerIsAtHand = () => existsSync(INSTALLED) || Boolean(onPath('micromamba'));

/** The launcher of code-server, installed into the user's cache folder on first use. */
export async function findCodeServer() {
  if (!existsSync(INSTALLED)) {
    console.log(`Installing code-server ${VERSION} into ${PREFIX}`);
    rmSync(PREFIX, { recursive: true, force: true });
    if (onPath('micromamba'))
      run(
        'micromamba',
        'create',
        '-y',
        '-p',
        PREFIX,
        '--override-channels',
        '-c',
        'conda-forge',
        `code-server=${VERSION}`,
      );
    else await downloadRelease();
    writeFileSync(INSTALLED, '');
  }
  return join(PREFIX, 'bin', 'code-server');
}

async function downloadRelease() {
  if (process.platform === 'win32')
    throw new Error('code-server does not run on Windows. Run the browser suite in WSL.');
  const name = `code-server-${VERSION}-${process.platform === 'darwin' ? 'macos' : 'linux'}-${process.arch === 'x64' ? 'amd64' : process.arch}`;
  const response = await fetch(`https://github.com/coder/code-server/releases/download/v${VERSION}/${name}.tar.gz`);
  if (!response.ok)
    throw new Error(
      `Cannot download ${name}: status ${response.status}. With micromamba on PATH it comes from conda-forge.`,
    );
  mkdirSync(PREFIX, { recursive: true });
  execFileSync('tar', ['-xzf', '-', '--strip-components=1', '-C', PREFIX], {
    input: Buffer.from(await response.arrayBuffer()),
  });
}

/** The system's Chromium. Where there is none, root installs Debian's and anyone else gets Playwright's. */
export function findChromium() {
  const find = () =>
    process.env.PLANPROOF_CHROMIUM ??
    BROWSERS.map(onPath).find(Boolean) ??
    [chromium.executablePath()].find(existsSync);
  if (!find()) {
    console.log('Installing Chromium');
    if (process.getuid?.() === 0 && onPath('apt-get'))
      run('sh', '-c', 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium');
    else
      run(
        process.execPath,
        join(dirname(require.resolve('playwright-core/package.json')), 'cli.js'),
        'install',
        'chromium',
      );
  }
  return find()!;
}

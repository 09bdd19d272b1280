// Usage: tsx test/editor/run.ts host|browser [test files]
import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { downloadAndUnzipVSCode, runTests } from '@vscode/test-electron';
import Mocha from 'mocha';
import { scratchRepository } from '../support/scratch';
import { type Profile, scratchProfile, startCodeServer } from './support/code-server';
import { eventually } from './support/eventually';
import { PROJECT } from './support/extensions';
import { codeServerIsAtHand } from './support/programs';
import { screenshotOpenWindows, stopServer } from './support/workbench';

const SUITE = join(__dirname, 'support/suite.cjs');

/** Desktop VS Code needs a display and a download, so a machine that has code-server at hand uses that. */
async function desktopEditor() {
  const wanted = process.env.PLANPROOF_EDITOR;
  if (wanted === 'desktop') return downloadAndUnzipVSCode();
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  return wanted === 'code-server' || codeServerIsAtHand() || !hasDisplay
    ? undefined
    : downloadAndUnzipVSCode().catch(() => undefined);
}

async function inCodeServer(profile: Profile, folder: string, env: object) {
  const server = await startCodeServer(profile, { env });
  try {
    const remote = server.url.replace('http', 'vscode-remote');
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote + PROJECT],
      ['extensionTestsPath', remote + SUITE],
    ]);
    await (
      await server.browser.newPage()
    ).goto(`${server.url}/?${new URLSearchParams({ folder, payload })}`, { timeout: 120_000 });
    await eventually(
      () => assert.ok(existsSync(profile.path('log')), 'The suite did not start in the extension host.'),
      180,
    );
    await eventually(() => assert.ok(existsSync(profile.path('result')), 'The suite did not end.'), 900);
  } finally {
    await server.stop();
  }
}

async function runHostSuite(files: string[]) {
  const profile = scratchProfile();
  const folder = scratchRepository({ 'README.md': '# Scratch\n' }).root;
  const [log, result] = [profile.path('log'), profile.path('result')];
  const env = {
    ...profile.env,
    PLANPROOF_SUITE: JSON.stringify({ files, log, result }),
    TSX_TSCONFIG_PATH: join(PROJECT, 'tsconfig.json'),
  };
  const desktop = await desktopEditor();
  try {
    if (!desktop) await inCodeServer(profile, folder, env);
    else {
      const launchArgs = [folder, ...profile.args];
      await runTests({
        vscodeExecutablePath: desktop,
        extensionDevelopmentPath: PROJECT,
        extensionTestsPath: SUITE,
        extensionTestsEnv: env,
        launchArgs,
      });
    }
  } finally {
    if (existsSync(log)) process.stdout.write(readFileSync(log));
  }
  return Number(readFileSync(result, 'utf8'));
}

async function runBrowserSuite(files: string[], bail: boolean) {
  const mocha = new Mocha({
    bail,
    timeout: 240_000,
    slow: 60_000,
    forbidOnly: true,
    forbidPending: true,
    failZero: true,
  });
  for (const file of files) mocha.addFile(file);
  mocha.rootHooks({
    async afterEach(this: Mocha.Context) {
      if (this.currentTest?.isFailed())
        await screenshotOpenWindows(`failed-${this.currentTest.title.replace(/\W+/g, '-').slice(0, 60)}`);
    },
  });
  return new Promise<number>((done) => mocha.run(done)).finally(stopServer);
}

const [suite, ...named] = process.argv.slice(2);
const all = readdirSync(join(__dirname, suite))
  .filter((name) => name.endsWith('.test.ts'))
  .map((name) => join(__dirname, suite, name));
const files = named.length ? named.map((file) => resolve(file)) : all;
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
(suite === 'host' ? runHostSuite(files) : runBrowserSuite(files, named.length > 0)).then(
  (failures) => process.exit(failures ? 1 : 0),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);

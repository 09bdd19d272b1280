import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { scratchFolder } from '../../support/scratch';
import { buildTestExtensions, packageExtension } from './extensions';
import { findChromium, findCodeServer } from './programs';

const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'typescript.disableAutomaticTypeAcquisition': true,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'npm.autoDetect': 'off',
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  'workbench.startupEditor': 'none',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Light Modern',
  'security.workspace.trust.enabled': false,
};

/** An editor's scratch profile. `env` is all that it knows of its user: pass it to the CLI to share that state. */
export function scratchProfile() {
  const folder = scratchFolder();
  const env = { ...folder.env, CLAUDE_CONFIG_DIR: join(folder.home, '.claude') };
  const configure = (settings: object = {}) =>
    folder.write({ 'user/User/settings.json': JSON.stringify({ ...QUIET_SETTINGS, ...settings }) });
  configure();
  mkdirSync(folder.path('extensions'));
  buildTestExtensions(folder.path('extensions'));
  return {
    ...folder,
    env,
    configure,
    args: ['--user-data-dir', folder.path('user'), '--extensions-dir', folder.path('extensions')],
  };
}

export type Profile = ReturnType<typeof scratchProfile>;

/** Starts code-server on loopback, and a browser for it. */
export async function startCodeServer(profile: Profile, { install = false, env: more = {} } = {}) {
  const launcher = await findCodeServer();
  // The launcher takes the first node on PATH, and its extension host needs the one beside it.
  const env = {
    ...profile.env,
    ...more,
    PATH: dirname(launcher) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
  };
  const args = [...profile.args, '--config', profile.path('config.yaml')];
  writeFileSync(profile.path('config.yaml'), 'auth: none\nbind-addr: 127.0.0.1:0\n');
  if (install)
    execFileSync(launcher, [...args, '--install-extension', packageExtension(profile.path('planproof.vsix'))], {
      env,
      stdio: 'pipe',
    });

  const server = spawn(launcher, [...args, '--disable-telemetry', '--disable-update-check'], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, 'SIGKILL');
  process.prependOnceListener('exit', kill);
  const url = await new Promise<string>((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output += chunk;
      const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(output)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new Error(`code-server did not start:\n${output}`)));
    setTimeout(() => reject(new Error(`code-server did not start in two minutes:\n${output}`)), 120_000).unref();
  });
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
  return {
    url,
    browser,
    profile,
    async stop() {
      await browser.close();
      if (kill()) await once(server, 'exit');
    },
  };
}

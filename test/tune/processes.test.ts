import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { buildSync } from 'esbuild';
import { CATALOGUE } from '../../src/tune/catalogue';
import { TRAIT_IDS } from '../../src/tune/terms';
import { CLI, scratchFolder } from '../support/scratch';

const PROCESSES = 20;
const REGISTRY = JSON.stringify({
  version: 1,
  questions: { 'audit.accept-stale': { preference: 'never-ask' } },
  notes: 'x'.repeat(20_000),
});

/** Loaded before the CLI: writes half of what goes to a temporary file, then kills the process. */
const KILL_IN_MID_WRITE = `
const fs = require('node:fs');
const write = fs.write;
fs.write = (fd, data, ...rest) => {
  if (data.length < 20000) return write(fd, data, ...rest);
  fs.writeSync(fd, data.subarray(0, data.length >> 1));
  process.kill(process.pid, 'SIGKILL');
};`;

/** Loaded before the CLI: a disk that takes a part of the first write, as a real one does, and refuses the rest. */
const DISK_FILLS_UP = `
const fs = require('node:fs');
const write = fs.write;
let room = 4096;
fs.write = (fd, data, ...rest) => {
  if (!room) return rest.at(-1)(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' }));
  const part = data.subarray(0, room);
  room -= part.length;
  write(fd, part, rest.at(-1));
};`;

describe('tuning, among processes', () => {
  it(`loses no update where ${PROCESSES} commands each set something at once`, async () => {
    const folder = scratchFolder();
    const ids = CATALOGUE.filter((kind) => kind.tunable)
      .map((kind) => kind.id)
      .slice(0, PROCESSES - 7);
    const changes = [
      ['tune', 'enable'],
      ['hook', 'review', 'on'],
      ...TRAIT_IDS.map((trait) => ['tune', 'declare', trait, '0.25']),
      ...ids.map((id) => ['tune', 'set', id, 'never-ask']),
    ];
    const results = await Promise.all(
      Array.from({ length: PROCESSES }, (_none, index) => folder.cli(changes[index % changes.length]!)),
    );
    assert.deepEqual(
      results.filter(({ status }) => status !== 0),
      [],
    );
    const { switches, traits, questions } = JSON.parse(
      (await folder.cli(['tune', 'inspect', '--format', 'json'])).stdout,
    );
    assert.deepEqual(switches, { tuning: true, review: true });
    assert.deepEqual(
      traits.map((trait: any) => trait.declared),
      Array(5).fill(0.25),
    );
    assert.deepEqual(
      questions.filter((one: any) => one.preference === 'never-ask').map((one: any) => one.id),
      ids,
    );
    assert.deepEqual(readdirSync(folder.env.PLANPROOF_HOME).sort(), [
      'developer-profile.json',
      'hooks.json',
      'question-registry.json',
    ]);
  });

  it(`counts every step where ${PROCESSES} processes change the same value of one file`, async () => {
    const folder = scratchFolder();
    const script = folder.path('count.js');
    buildSync({
      entryPoints: [join(__dirname, 'count.ts')],
      outfile: script,
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
    });
    await Promise.all(
      Array.from({ length: PROCESSES }, () =>
        promisify(execFile)(process.execPath, [script, folder.path('state.json'), '3']),
      ),
    );
    assert.deepEqual(JSON.parse(folder.read('state.json')), { count: 3 * PROCESSES });
  });

  it('leaves the old state whole where a process is killed in mid-write, and the next change succeeds', async () => {
    const folder = scratchFolder({ 'home/question-registry.json': REGISTRY, 'kill.js': KILL_IN_MID_WRITE });
    const env = { ...folder.env, PLANPROOF_HOME: folder.path('home') };
    const args = ['tune', 'set', 'audit.apply-fixes', 'never-ask'];
    assert.equal(
      spawnSync(process.execPath, ['--require', folder.path('kill.js'), CLI, ...args], { env }).signal,
      'SIGKILL',
    );
    assert.equal(folder.read('home/question-registry.json'), REGISTRY);
    assert.match((await folder.cli(['tune', 'inspect'], { env })).stdout, /audit\.accept-stale +never-ask/);
    // Ages the dead process's lock, which is otherwise taken over after some seconds.
    utimesSync(folder.path('home/question-registry.json.lock'), 0, 0);
    assert.equal((await folder.cli(args, { env })).status, 0);
  });

  it('leaves the old state whole, and says so, where the disk fills up in mid-write', () => {
    const folder = scratchFolder({ 'home/question-registry.json': REGISTRY, 'full.js': DISK_FILLS_UP });
    const args = ['--require', folder.path('full.js'), CLI, 'tune', 'set', 'audit.apply-fixes', 'never-ask'];
    const { status, stderr } = spawnSync(process.execPath, args, {
      env: { ...folder.env, PLANPROOF_HOME: folder.path('home') },
      encoding: 'utf8',
    });
    assert.match(stderr, /Cannot write .*question-registry\.json: the disk is full\. Nothing was changed/);
    assert.equal(status, 2);
    assert.equal(folder.read('home/question-registry.json'), REGISTRY);
  });
});

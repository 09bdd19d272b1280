import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CLI, scratchFolder } from '../support/scratch';

const AUDIT = ['audit', 'plan.md', '--root', '.', '--no-page', '--format', 'json'];
const PLAN = { 'a.ts': 'export const a = 1;\n', 'plan.md': '- Modify `a.ts`.\n'.repeat(20) };

/** Says on stderr how many chunks started from bytecode. With POSE_AS, Node gives that as its version. */
const PROBE = `
  if (process.env.POSE_AS) Object.defineProperty(process, 'version', { value: process.env.POSE_AS });
  const vm = require('node:vm');
  let used = 0;
  vm.Script = class extends vm.Script {
    constructor(source, options) { super(source, options); used += this.cachedDataRejected === false; }
  };
  process.on('exit', () => console.error('from bytecode:', used));`;

function installed() {
  const folder = scratchFolder({ ...PLAN, 'probe.cjs': PROBE });
  const place = scratchFolder();
  cpSync(dirname(CLI), place.path('dist'), { recursive: true });
  const run = (args: string[], env = {}) => {
    const result = spawnSync(process.execPath, ['--require', './probe.cjs', place.path('dist/cli.js'), ...args], {
      cwd: folder.root,
      env: { ...folder.env, ...env },
      encoding: 'utf8',
    });
    return { ...result, fromBytecode: Number(/from bytecode: (\d+)/.exec(result.stderr)?.[1]) };
  };
  return { place, run, cache: join(folder.env.PLANPROOF_HOME, 'cache') };
}

const filesUnder = (root: string) =>
  readdirSync(root, { recursive: true, encoding: 'utf8' })
    .map((path) => join(root, path))
    .filter((path) => statSync(path).isFile());

describe("the CLI's saved bytecode", () => {
  it('serves the Node that built it from the first start, and nothing is saved', () => {
    const { run, cache } = installed();
    assert.ok(run(AUDIT).fromBytecode > 1);
    assert.ok(!existsSync(cache));
  });

  it('is never given to another Node, which saves its own', () => {
    const { run } = installed();
    const [first, second] = [run(AUDIT, { POSE_AS: 'v20.19.0-a' }), run(AUDIT, { POSE_AS: 'v20.19.0-a' })];
    assert.deepEqual([first.status, first.fromBytecode, second.stdout], [0, 0, first.stdout]);
    assert.ok(second.fromBytecode > 1);
    assert.equal(run(AUDIT, { POSE_AS: 'v20.19.0-b' }).fromBytecode, 0);
  });

  it('is not used for another source of the same length', () => {
    const { place, run } = installed();
    place.write({
      'dist/main.js': place.read('dist/main.js').replace('Checks a plan against', 'Proves a plan against'),
    });
    assert.match(run(['--help']).stdout, /Proves a plan against/);
  });

  it('is not used where it is damaged', () => {
    const { place, run } = installed();
    for (const path of filesUnder(place.path('dist')).filter((file) => file.endsWith('.bytecode'))) {
      const bytes = readFileSync(path);
      place.write({ [path.slice(place.root.length)]: bytes.fill(7, bytes.length >> 1) });
    }
    const { status, fromBytecode } = run(AUDIT);
    assert.deepEqual([status, fromBytecode], [0, 0]);
  });

  it('holds no path of the machine that built it', () => {
    const dist = dirname(CLI);
    assert.deepEqual(
      filesUnder(dist).filter((path) => readFileSync(path).includes(dist)),
      [],
    );
  });
});

describe('a CLI that cannot finish', () => {
  it('exits 2 after a crash, and 1 as a hook, where 2 would deny the plan', () => {
    const { place, run } = installed();
    place.write({ 'dist/main.js': 'setImmediate(() => { process.exitCode = 1; throw new Error("broken"); })' });
    assert.match(run(AUDIT).stderr, /^planproof: Unexpected error: broken$/m);
    assert.deepEqual([run(AUDIT).status, run(['hook', 'run']).status], [2, 1]);
    rmSync(place.path('dist/main.js'));
    assert.equal(run(['--version']).status, 2);
  });

  for (const [when, script] of [
    ['is full', 'ulimit -f 0 && exec "$@" > out.json'],
    ['fills part of the way', 'ulimit -f 1 && exec "$@" > out.json'],
  ] as const) {
    it(`exits 2 where the disk behind stdout ${when}`, () => {
      const folder = scratchFolder(PLAN);
      const { status, stderr } = spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, ...AUDIT], {
        cwd: folder.root,
        env: folder.env,
        encoding: 'utf8',
      });
      assert.match(stderr, /the result could not be written/);
      assert.equal(status, 2);
    });
  }
});

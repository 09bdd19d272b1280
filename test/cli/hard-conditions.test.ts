import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { renderPage } from '../../src/report/page-view';
import { SAMPLE } from '../install/sample';
import { SPEC_PATH, UNIT, unitFiles } from '../replan/fixtures';
import { reportOf } from '../report/sample';
import { CODE, ENDEAVOR, PLAN } from '../review/support';
import { CLI, type Files, scratchFolder, scratchRepository } from '../support/scratch';

type Folder = ReturnType<typeof scratchFolder>;

interface Writer {
  readonly args: readonly string[];
  readonly files: Files;
  /** What it writes in the workspace. */
  readonly outputs: readonly string[];
  /** A part of the path of each further file. */
  readonly stored?: readonly string[];
}

const WATCHED = join(__dirname, 'watched.cjs');
const NOBODY = 65534;
/** The smallest limit that a shell can set on a file's size. Every output below is larger. */
const BLOCK = 512;

const WRITERS: Record<string, Writer> = {
  'the verdict page': {
    args: ['audit', 'docs/plan.md'],
    files: { ...CODE, 'docs/plan.md': PLAN, 'diagrams/plan-review.html': renderPage(reportOf([]), '', new Date(0)) },
    outputs: ['diagrams/plan-review.html'],
  },
  'audit --fix': {
    args: ['audit', 'docs/plan.md', '--fix', '--yes', '--no-page'],
    files: { ...CODE, 'docs/plan.md': `${PLAN.replace('src/cart', 'src/Cart')}\n${'More prose. '.repeat(20)}\n` },
    outputs: ['docs/plan.md'],
  },
  validate: {
    args: [
      'validate',
      'docs/plan.md',
      '--request',
      'A coupon takes a fixed amount off. Show the amount on the receipt.',
      '--overwrite',
    ],
    files: {
      ...CODE,
      'docs/plan.md': PLAN,
      'docs/plan.audit.md': 'The last report',
      'docs/plan.audit-input.md': 'The last snapshot',
    },
    outputs: ['docs/plan.audit-input.md', 'docs/plan.audit.md'],
  },
  review: {
    args: ['review', 'docs/plan.md'],
    files: {
      ...CODE,
      'docs/plan.md': `${PLAN.replace('receipt.', 'receipt (revised after review).')}\n${'More prose. '.repeat(20)}\n`,
    },
    outputs: ['docs/plan.md', '.agents'],
    stored: ['/home-'],
  },
  spar: {
    args: ['spar', '--plan', 'docs/plan.md', '--start', 'reuse', '--gate', 'approve'],
    files: {
      ...CODE,
      'plans.md': ENDEAVOR,
      'docs/plan.md': PLAN,
      'PLAN-REVIEW-LOG.md': '# An earlier log\n',
      'progress.md': '# Progress\n',
    },
    outputs: ['PLAN-REVIEW-LOG.md', 'progress.md', '.bcc/session.json'],
  },
  replan: { args: ['replan', '12', '--yes', '--no-commit'], files: unitFiles(), outputs: [SPEC_PATH] },
};

function run(folder: Folder, args: readonly string[], env: object = {}, cli = CLI) {
  return spawnSync(process.execPath, ['--require', WATCHED, cli, ...args], {
    cwd: folder.root,
    env: { ...folder.env, ...env },
    encoding: 'utf8',
  });
}

/** The text of every file under `root`. Links are not followed. */
function contentsOf(root: string) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    entries.map(({ parentPath, name }) => [
      relative(root, join(parentPath, name)),
      readFileSync(join(parentPath, name), 'utf8'),
    ]),
  );
}

const tornIn = (root: string) =>
  Object.entries(contentsOf(root))
    .filter(([, text]) => text.endsWith('<torn>'))
    .map(([path]) => path);

/** Spares a test the wait until a killed process's lock is taken over. */
function makeLeftoversOld(root: string) {
  for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' }))
    if (path.endsWith('.lock')) utimesSync(join(root, path), 0, 0);
}

describe('under hard conditions', () => {
  /** The CLI where any user can read it. */
  const installed = scratchFolder();
  before(() => {
    for (const part of ['dist', 'media']) cpSync(join(CLI, '../..', part), installed.path(part), { recursive: true });
    for (const path of [dirname(installed.root), installed.root]) chmodSync(path, 0o711);
  });

  for (const [name, { args, files, outputs, stored = [] }] of Object.entries(WRITERS)) {
    describe(name, () => {
      it('tears only a temporary file where it is killed in mid-write, and the next run ends as usual and removes it', () => {
        const { status } = run(scratchFolder(files), args);
        for (const output of [...outputs, ...stored]) {
          const folder = scratchFolder(files);
          assert.equal(run(folder, args, { KILL_IN_WRITE: output }).signal, 'SIGKILL', output);
          assert.match([...tornIn(folder.root), ...tornIn(folder.home)].join('\n'), /^.*\.tmp-\w+$/);
          assert.equal(contentsOf(folder.root)[output], files[output]);
          for (const place of [folder.root, folder.home]) makeLeftoversOld(place);
          const next = run(folder, args);
          assert.equal(next.status, status, `After a kill in ${output}: ${next.stderr}`);
          assert.deepEqual([...tornIn(folder.root), ...tornIn(folder.home)], [], output);
        }
      });

      it('says so where the disk fills in mid-write, and cuts no file short', () => {
        const folder = scratchFolder(files);
        const limited = ['-c', 'ulimit -f 1 && exec "$@"', 'sh', process.execPath, '--require', WATCHED, CLI, ...args];
        const { stdout, stderr } = spawnSync('sh', limited, {
          cwd: folder.root,
          env: { ...folder.env, FULL_DISK: '1' },
          encoding: 'utf8',
        });
        assert.match(stdout + stderr, /Cannot write .*too large/);
        assert.doesNotMatch(stderr, /Unexpected/);
        const changed = Object.entries(contentsOf(folder.root)).filter(([path, text]) => text !== files[path]);
        assert.deepEqual(
          changed.filter(([path, text]) => path.includes('.tmp-') || Buffer.byteLength(text) >= BLOCK),
          [],
        );
      });

      it('says so where the workspace is read-only, and changes nothing', () => {
        const folder = scratchFolder(files);
        chmodSync(folder.home, 0o777);
        execFileSync('chmod', ['-R', 'a=rX', folder.root]);
        const { stdout, stderr } = run(folder, args, { WITHOUT_PRIVILEGE: NOBODY }, installed.path('dist/cli.js'));
        execFileSync('chmod', ['-R', 'u+w', folder.root]);
        assert.match(stdout + stderr, /Cannot write .*permission/i);
        assert.doesNotMatch(stderr, /Unexpected/);
        assert.deepEqual(contentsOf(folder.root), files);
      });

      for (const linked of new Set(
        outputs.flatMap((output) => [output, dirname(output)]).filter((path) => path !== '.'),
      )) {
        it(`writes nothing outside where ${linked} is a link that leaves the workspace`, () => {
          const [folder, outside] = [scratchFolder(files), scratchFolder(files)];
          mkdirSync(outside.path(/\w\.\w+$/.test(linked) ? dirname(linked) : linked), { recursive: true });
          mkdirSync(dirname(folder.path(linked)), { recursive: true });
          rmSync(folder.path(linked), { recursive: true, force: true });
          symlinkSync(outside.path(linked), folder.path(linked));
          const { stdout, stderr } = run(folder, args);
          assert.match(stdout + stderr, linked === UNIT ? /no unit|outside/i : /outside|link/);
          assert.deepEqual(contentsOf(outside.root), files);
        });
      }
    });
  }
});

describe('what the CLI loads', () => {
  const PARSERS = { TypeScript: 'createSourceFile', 'tree-sitter': 'ts_parser_' };
  const shop = scratchRepository({ ...SAMPLE, 'notes.md': '# Notes\n\nWe met on Monday.\n' });

  function workOf(...args: string[]) {
    const list = join(shop.home, 'work.json');
    run(shop, args, { LIST_WORK: list });
    const { files, programs } = JSON.parse(readFileSync(list, 'utf8')) as { files: string[]; programs: number };
    const code = files
      .filter((file) => file.endsWith('.js'))
      .map((file) => readFileSync(file, 'utf8'))
      .join('');
    return {
      parsers: Object.entries(PARSERS)
        .filter(([, sign]) => code.includes(sign))
        .map(([parser]) => parser),
      startsPrograms: programs > 0,
    };
  }

  it('is no parser and no git, for --help and --version', () => {
    for (const args of [['--help'], ['--version'], ['audit', '--help']])
      assert.deepEqual(workOf(...args), { parsers: [], startsPrograms: false });
  });

  it('is only the parser that the plan calls for', () => {
    for (const [plan, parsers] of Object.entries({
      'notes.md': [],
      'plans/typescript.md': ['TypeScript'],
      'plans/python.md': ['tree-sitter'],
    })) {
      assert.deepEqual(workOf('audit', plan, '--no-page'), { parsers, startsPrograms: true });
    }
  });
});

/**
 * Measures the built-in traceability auditor on real Kiro and Spec Kit plans: docs/accuracy.md gives the method.
 * Usage: tsx test/bench/validate-gaps.ts CLONES LIST [--no-git] [--verbose].
 * LIST has a header and rows of repo, commit and plan, tab-separated.
 */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { openCodebase } from '../../src/codebase/codebase';
import { validatePlan } from '../../src/validate/validate';
import { scratchFolder, scratchRepository } from '../support/scratch';

const [clones = '', list = '', ...flags] = process.argv.slice(2);
const tally: Record<string, Record<string, number>> = {};
const count = (row: string, column: string, by = 1) => ((tally[row] ??= {})[column] = (tally[row]![column] ?? 0) + by);
const log = (...words: unknown[]) => flags.includes('--verbose') && console.log(...words);

function git(repo: string, ...args: string[]) {
  try {
    return execFileSync('git', ['-C', join(clones, repo.replace('/', '+')), ...args], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
  } catch {
    return undefined;
  }
}

/** Validates edits of a plan whose last versions git holds, or of one in a plain folder. */
function validator(versions: string[], request: string, withGit: boolean) {
  const folder = (withGit ? scratchRepository : scratchFolder)({ 'request.md': request });
  if (withGit) for (const version of versions) folder.commit('Revise', { 'tasks.md': version });
  const host = {
    codebase: openCodebase(folder.root),
    asker: { ask: async () => undefined },
    hints: { overwrite: '', request: () => '' },
  };
  return (plan: string) => {
    folder.write({ 'tasks.md': plan });
    return validatePlan(
      { plan: folder.path('tasks.md'), requestFile: folder.path('request.md'), overwrite: true },
      host,
    );
  };
}

/** Read apart from the product, so that its mistakes cannot cancel out: a task is a checkbox with the indented lines under it. */
function citedBy(written: string) {
  const task = written.replace(/(FR-|\b\d+\.)(\d+) ?[–〜~-] ?\1(\d+)/g, (_, prefix, from, to) =>
    Array.from(
      { length: to - from + 1 },
      (__, step) => prefix + String(Number(from) + step).padStart(from.length, '0'),
    ).join(', '),
  );
  const criteria = /_Requirements?:(.*)/.exec(task)?.[1]?.match(/\d+\.\d+/g) ?? [];
  const stories = Array.from(task.matchAll(/\[(US\d+)\]/g), (match) => match[1]!);
  const functional = (task.match(/FR-\d+(?:\/\d+)*/g) ?? []).flatMap((ids) =>
    ids.match(/\d+/g)!.map((number) => `FR-${number}`),
  );
  return [...criteria, ...stories, ...functional];
}

async function measure(name: string, versions: string[], request: string) {
  const plan = versions.at(-1)!;
  const validate = validator(versions, request, !flags.includes('--no-git'));
  const untouched = await validate(plan);
  const gaps = untouched.requirements.filter(({ coverage }) => coverage === 'gap');
  const columns = {
    plans: 1,
    requirements: untouched.requirements.length,
    gaps: gaps.length,
    questions: untouched.questions.length,
    [untouched.status]: 1,
  };
  const row = `untouched ${/_Requirements?:/.test(plan) ? 'Kiro' : `Spec Kit ${posix.basename(name)}`}`;
  for (const [column, by] of Object.entries(columns)) count(row, column, by);
  log(
    name,
    untouched.status,
    `steps=${untouched.steps.length} requirements=${untouched.requirements.length}`,
    untouched.questions.map(({ key }) => key.split('-')[0]).join(' '),
  );
  for (const { severity, line, message } of untouched.findings) log('   ', severity, line ?? '', message.slice(0, 200));

  const pieces = plan.split(/^(?=[ \t]*- \[[ xX]\]|\S)/m);
  const isTask = (piece: string) => /^[ \t]*- \[[ xX]\]/.test(piece);
  for (const id of new Set(pieces.filter(isTask).flatMap(citedBy))) {
    const cut = await validate(pieces.filter((piece) => !isTask(piece) || !citedBy(piece).includes(id)).join(''));
    const coverage =
      cut.requirements.find((requirement) => requirement.id === id)?.coverage ??
      (cut.steps.length ? 'unknown id' : 'no plan left');
    const kind = `removed ${/^[A-Z]+/.exec(id)?.[0] ?? 'criterion'}`;
    count(kind, 'tries');
    count(kind, coverage);
    if (coverage !== 'gap') log('    without the tasks of', id, coverage);
  }
}

async function main() {
  for (const row of readFileSync(list, 'utf8').trim().split('\n').slice(1)) {
    const [repo = '', commit = '', path = ''] = row.split('\t');
    const beside = (name: string) => git(repo, 'show', `${commit}:${posix.join(posix.dirname(path), name)}`);
    const request = /\/(?:tasks|plan)\.md$/.test(path) ? (beside('requirements.md') ?? beside('spec.md')) : undefined;
    if (!request) continue;
    const commits = git(repo, 'log', '-3', '--format=%H', commit, '--', path)!.trim().split('\n').reverse();
    await measure(
      path,
      commits.flatMap((id) => git(repo, 'show', `${id}:${path}`) ?? []),
      request,
    );
  }
  console.table(tally);
}

void main();

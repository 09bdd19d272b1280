import assert from 'node:assert/strict';
import { utimesSync } from 'node:fs';
import * as vscode from 'vscode';
import { createAudits } from '../../../src/extension/audit/audits';
import { createEngine, type Engine } from '../../../src/extension/engine';
import { createRoots } from '../../../src/extension/roots';
import { alarmsIn, numberedLines } from '../../support/check';
import { scratchFolder, scratchRepository } from '../../support/scratch';
import { closeEditors, eventually, root, write } from '../support/host';

const CART = numberedLines(12);
const PLAN = '1. Modify `src/cart.ts`.\n';
const open = async (path: string) => (await vscode.window.showTextDocument(vscode.Uri.file(path))).document;

describe('the code that a plan is checked against', () => {
  let subscriptions: vscode.Disposable[];
  let engine: Engine;
  beforeEach(() => (engine = createEngine((subscriptions = []))));
  afterEach(async () => {
    vscode.Disposable.from(...subscriptions).dispose();
    await closeEditors();
  });

  async function follow(folder: string, path: string) {
    const plan = await open(path);
    const roots = createRoots(engine);
    roots.choose(plan, folder);
    const audits = createAudits(engine, roots, subscriptions);
    assert.equal((await audits.start(plan)).decision, 'approve');
    const shows = (pattern: RegExp) =>
      eventually(() => assert.match(audits.latest(plan)?.report?.rationale ?? '', pattern));
    return { plan, audits, shows };
  }

  it("is the plan's own repository or the open folder, whichever fits the text as it is now", async () => {
    write({ 'roots/post.ts': '' });
    const other = scratchRepository({ 'src/cart.ts': CART, 'notes.md': PLAN });
    const [plan, roots] = [await open(other.path('notes.md')), createRoots(engine)];
    assert.equal(await roots.of(plan), other.root);
    await vscode.window.activeTextEditor!.edit((edit) =>
      edit.replace(plan.lineAt(0).range, '1. Modify `roots/post.ts`.'),
    );
    await eventually(async () => assert.equal(await roots.of(plan), root));
  });

  it('shows a rename in the explorer, and keeps it through a commit and a save of an untracked plan', async () => {
    const repo = scratchRepository({ 'src/cart.ts': CART });
    const path = scratchFolder({ 'notes.md': PLAN }).path('notes.md');
    const { plan, audits, shows } = await follow(repo.root, path);
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(vscode.Uri.file(repo.path('src/cart.ts')), vscode.Uri.file(repo.path('src/basket.ts')));
    await vscode.workspace.applyEdit(edit);
    await shows(/renamed to src\/basket.ts\./);
    repo.commit('Rename');
    await shows(/renamed to src\/basket.ts in commit/);
    utimesSync(path, new Date(), new Date(Date.now() + 60_000));
    assert.deepEqual(alarmsIn(await audits.start(plan)), ['stale file-renamed src/cart.ts']);
  });

  for (const isWorktree of [false, true])
    it(`follows the index and HEAD of ${isWorktree ? 'a worktree' : 'a repository'}`, async () => {
      const repo = scratchRepository({ 'src/cart.ts': CART, '.gitignore': 'gen/\n' });
      const folder = isWorktree ? scratchFolder() : repo;
      if (isWorktree) repo.git('worktree', 'add', '-q', '--detach', folder.root);
      folder.write({ 'gen/api.ts': '' });
      const listings: unknown[] = [];
      subscriptions.push(engine.onDidChangeCode(({ change }) => change.kind === 'listing' && listings.push(change)));
      const codebase = engine.codebase(folder.root);
      assert.equal((await codebase.tree()).hasFile('gen/api.ts'), false);
      // The watchers start a moment after they are asked for, so each step is done until it is seen.
      await eventually(async () => {
        folder.git('rm', '-q', '--cached', '--ignore-unmatch', 'gen/api.ts');
        folder.git('add', '-f', 'gen/api.ts');
        assert.ok((await codebase.tree()).hasFile('gen/api.ts'));
      });
      const seen = listings.length;
      folder.git('commit', '-q', '-m', 'Add');
      await eventually(() => assert.ok(listings.length > seen));
    });
});

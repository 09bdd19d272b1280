import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { createAudits } from '../../../src/extension/audit/audits';
import { createEngine, type Engine } from '../../../src/extension/engine';
import { createRoots } from '../../../src/extension/roots';
import { scratchRepository } from '../../support/scratch';
import { closeEditors, eventually, root, show, write } from '../support/host';

describe('the audit worker', () => {
  let subscriptions: vscode.Disposable[];
  let engine: Engine;
  beforeEach(() => (engine = createEngine((subscriptions = []))));
  afterEach(async () => {
    vscode.Disposable.from(...subscriptions).dispose();
    await closeEditors();
  });

  function watchedAudits() {
    const signals: AbortSignal[] = [];
    const watched: Engine = {
      ...engine,
      audit(input, folder, options) {
        signals.push(options!.signal!);
        return engine.audit(input, folder, options);
      },
    };
    return { signals, audits: createAudits(watched, createRoots(watched), subscriptions) };
  }

  it('is not called for a markdown file that is no plan', async () => {
    const { audits, signals } = watchedAudits();
    assert.equal(await audits.current(await show('README.md')), undefined);
    assert.equal(signals.length, 0);
  });

  it('drops an older audit for a newer one', async () => {
    write({ 'engine/plan.md': '1. Modify `engine/old.ts`.\n' });
    const plan = await show('engine/plan.md');
    const { audits, signals } = watchedAudits();
    while (!signals.length) await new Promise(setImmediate);
    assert.equal((await audits.start(plan)).decision, 'reject');
    assert.deepEqual(
      signals.slice(0, 2).map(({ aborted }) => aborted),
      [true, false],
    );
  });

  it('gives a verdict while the code keeps changing, and then catches up', async () => {
    write({ 'busy/plan.md': '1. Modify `busy/late.ts`.\n' });
    const plan = await show('busy/plan.md');
    const churn = new vscode.EventEmitter<any>();
    const busy: Engine = {
      ...engine,
      onDidChangeCode: churn.event,
      audit: (...args) => engine.audit(...args).finally(() => churn.fire({ root, change: { kind: 'listing' } })),
    };
    const audits = createAudits(busy, createRoots(busy), subscriptions);
    assert.equal((await audits.start(plan)).decision, 'reject');
    write({ 'busy/late.ts': '' });
    await eventually(() => assert.equal(audits.latest(plan)?.report?.decision, 'approve'));
  });

  it('answers from the look-ups that it prepared, until the text or the code changes', async () => {
    const input = { text: '1. Modify `ready/late.ts`.', origin: 'inline' } as const;
    const lookUp = (text: string = input.text) => engine.audit({ ...input, text }, root, { lookUpsOnly: true });
    engine.prepare(input, root);
    const [first, second] = await Promise.all([lookUp(), lookUp()]);
    assert.equal(first, second);
    assert.equal(first.decision, 'reject');
    write({ 'ready/late.ts': '' });
    await eventually(async () => assert.equal((await lookUp()).decision, 'approve'));
    assert.equal((await lookUp('1. Modify `ready/never.ts`.')).decision, 'reject');
  });

  it('hands back each failure with its code, and a cancellation as one', async () => {
    const input = { text: '1. Modify `a.ts`.', origin: 'inline' } as const;
    await assert.rejects(engine.audit({ ...input, text: '' }, root), { code: 'plan-empty' });
    await assert.rejects(engine.audit(input, `${root}/no-such-folder`), { code: 'codebase-unreachable' });
    const controller = new AbortController();
    const cancelled = engine.audit(input, root, { signal: controller.signal });
    controller.abort();
    await assert.rejects(cancelled, { name: 'AbortError' });
  });

  it("takes symbols from the editor's providers for a language with no parser", async () => {
    const folder = scratchRepository({ 'Till.dart': 'class Till {\n  void ring() {}\n}\n' });
    const symbol = (name: string, kind: vscode.SymbolKind, line: number) =>
      new vscode.DocumentSymbol(name, '', kind, new vscode.Range(line, 0, 2, 1), new vscode.Range(line, 0, line, 1));
    subscriptions.push(
      vscode.languages.registerDocumentSymbolProvider(
        { pattern: '**/*.dart' },
        {
          provideDocumentSymbols: () => [
            Object.assign(symbol('Till', vscode.SymbolKind.Class, 0), {
              children: [symbol('ring()', vscode.SymbolKind.Method, 1)],
            }),
          ],
        },
      ),
    );
    await eventually(async () => {
      const report = await engine.audit({ text: 'Update `ring()` in `Till.dart`.', origin: 'inline' }, folder.root);
      assert.equal(report.items[0]?.findings[0]?.message, 'ring is declared in Till.dart:2.');
    });
  });
});

import pLimit from 'p-limit';
import type * as vscode from 'vscode';
import type { Report } from '../../audit/report';
import type { Drawing } from '../../map/map';
import { inputOf } from '../documents';
import type { Engine } from '../engine';
import type { Verifications } from '../verify/verifications';
import type { Audits } from './audits';

/** There is one page for all plans: that of the plan for which it was last written. */
export interface VerdictPage {
  /** Writes the verdict, and returns the page's path. A large map takes seconds, so that is added apart. */
  write(document: vscode.TextDocument, report: Report): Promise<string>;
  /** Adds the map, which shows the work on a plan that is being built. */
  addMap(document: vscode.TextDocument, report: Report): Promise<void>;
  /** Brings the page up to date with the plan and its work, where it is this plan's page. */
  update(document: vscode.TextDocument): Promise<void>;
  /** Undefined unless it is this plan's page. */
  pathFor(document: vscode.TextDocument): string | undefined;
}

export function createVerdictPage(engine: Engine, audits: Audits, verifications: Verifications): VerdictPage {
  let written: { readonly plan: string; readonly path: string } | undefined;
  const inTurn = pLimit(1);
  /** Counts what was asked for. A map that is ready only after a later request is dropped. */
  let requests = 0;

  function write(document: vscode.TextDocument, report: Report, drawing?: Drawing): Promise<string> {
    requests++;
    return inTurn(async () => {
      const { writeVerdictPage } = await import('../../report/page');
      written = { plan: document.uri.toString(), path: await writeVerdictPage(report, drawing) };
      return written.path;
    });
  }

  async function addMap(document: vscode.TextDocument, report: Report): Promise<void> {
    if (report.plan.origin === 'selection') return;
    const request = ++requests;
    const input = await inputOf(document);
    const verification = (await verifications.settled(document))?.report;
    const { drawing } = await engine.map(input, { report, verification }, { inBackground: true });
    if (request === requests) await write(document, report, drawing);
  }

  const pathFor = ({ uri }: vscode.TextDocument): string | undefined =>
    written?.plan === uri.toString() ? written.path : undefined;

  return {
    write,
    addMap,
    pathFor,
    async update(document) {
      const report = pathFor(document) && (await audits.current(document, 'plan'))?.report;
      if (report && pathFor(document)) await addMap(document, report);
    },
  };
}

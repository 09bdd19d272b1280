import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { isProse } from '../base/languages';
import type { ProvidedSymbol } from '../codebase/source';

const PATIENCE_MS = 1000;

/** What the editor's symbol providers know of a file. One that is slow or absent gives nothing, which proves nothing. */
export async function editorSymbols(root: string, path: string): Promise<ProvidedSymbol[]> {
  if (isProse(path)) return [];
  const asked = vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    'vscode.executeDocumentSymbolProvider',
    vscode.Uri.file(join(root, path)),
  );
  return declarationsOf((await Promise.race([asked, delay(PATIENCE_MS, undefined)]).catch(() => undefined)) ?? []);
}

function declarationsOf(symbols: readonly vscode.DocumentSymbol[]): ProvidedSymbol[] {
  return symbols.flatMap(({ name, selectionRange, children }) => [
    // Providers add signatures and type parameters to a name.
    { name: name.split(/[(<]/, 1)[0]?.trim() ?? '', line: selectionRange.start.line + 1 },
    ...declarationsOf(children),
  ]);
}

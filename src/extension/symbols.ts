import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { isProse } from '../base/languages';
import type { Declaration } from '../codebase/outline';

const PATIENCE_MS = 1000;
const { Class, Interface, Enum, Struct, Object: Singleton, Function: Routine, Method, Constructor } = vscode.SymbolKind;
const TYPES = new Set([Class, Interface, Enum, Struct, Singleton]);
const FUNCTIONS = new Set([Routine, Method, Constructor]);

/** What the editor's symbol providers know of a file. One that is slow or absent gives nothing, which proves nothing. */
export async function editorSymbols(root: string, path: string): Promise<Declaration[]> {
  if (isProse(path)) return [];
  const asked = vscode.commands.executeCommand<vscode.DocumentSymbol[] | undefined>(
    'vscode.executeDocumentSymbolProvider',
    vscode.Uri.file(join(root, path)),
  );
  return declarationsOf((await Promise.race([asked, delay(PATIENCE_MS, undefined)]).catch(() => undefined)) ?? []);
}

function declarationsOf(symbols: readonly vscode.DocumentSymbol[], owner?: string): Declaration[] {
  return symbols.flatMap((symbol) => {
    // Providers add signatures and type parameters to a name.
    const name = symbol.name.split(/[(<]/, 1)[0]?.trim() ?? '';
    const kind = TYPES.has(symbol.kind) ? 'type' : FUNCTIONS.has(symbol.kind) ? 'function' : 'value';
    const lines = { line: symbol.selectionRange.start.line + 1, endLine: symbol.range.end.line + 1 };
    return [
      { name, kind, owner, ...lines, open: kind === 'type' },
      ...declarationsOf(symbol.children, kind === 'type' ? name : undefined),
    ];
  });
}

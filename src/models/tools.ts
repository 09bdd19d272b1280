import * as z from 'zod';
import { unique } from '../base/collections';
import { isProse } from '../base/languages';
import type { Redactor } from '../base/redact';
import { type Codebase, textOf } from '../codebase/codebase';
import { isOwnRecord } from '../codebase/derived';
import { isUnder } from '../codebase/file-tree';
import { filesHolding, relativePath } from './citation';
import { type JsonSchema, jsonSchemaOf, withLineNumbers } from './prompt';
import { checkReply } from './reply';

export interface Tool {
  readonly name: string;
  readonly description: string;
  readonly inputSchema: JsonSchema;
  /** Redacted text for the model. Bad input is answered in words too, so that the model can try again. */
  run(input: unknown, codebase: Codebase, redactor: Redactor, signal?: AbortSignal): Promise<string>;
}

const LINES_PER_READ = 300;
const LINE_LENGTH = 400;
const FILES_SEARCHED = 200;
const MATCHES = 50;
const MATCHES_IN_CONTEXT = 3;
const CONTEXT_LINES = 3;
const ENTRIES = 200;

function tool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  run: (input: Input, codebase: Codebase, redactor: Redactor, signal?: AbortSignal) => Promise<string>,
): Tool {
  return {
    name,
    description,
    inputSchema: jsonSchemaOf(schema),
    async run(input, codebase, redactor, signal) {
      const checked = checkReply(input, schema);
      return 'reply' in checked ? run(checked.reply, codebase, redactor, signal) : `Bad input: ${checked.problem}`;
    },
  };
}

const path = z.string().max(1000);

/** All that a model can do. Each goes through the codebase, which lists no ignored file and reads nothing outside its root. */
export const TOOLS: readonly Tool[] = [
  tool(
    'read_file',
    `Reads up to ${LINES_PER_READ} numbered lines of a file in the workspace.`,
    z.object({
      path: path.describe('From the workspace root.'),
      startLine: z.int().min(1).default(1),
      endLine: z.int().min(1).optional().describe('Give it where fewer lines will do.'),
    }),
    async (input, codebase, redactor) => {
      const file = relativePath(input.path, codebase.root);
      const content = await codebase.read(file);
      if (content.status === 'unreadable') return `The file cannot be read: ${content.reason}.`;
      if (content.status !== 'text')
        return content.status === 'binary'
          ? 'That is not a text file.'
          : 'The workspace has no such file, or git ignores it.';
      const lines = safeLines(content.text, file, redactor);
      const shown = lines.slice(
        input.startLine - 1,
        Math.min(input.endLine ?? Infinity, input.startLine - 1 + LINES_PER_READ),
      );
      return `The file has ${lines.length} lines.\n${withLineNumbers(shown.map(clip), input.startLine)}`;
    },
  ),
  tool(
    'search',
    'Finds the lines of the workspace that hold a name or phrase, each with the lines around it. It matches whole words with their letter case, and takes no pattern.',
    z.object({
      text: z.string().max(200).regex(/\w/, 'needs a word'),
      folder: path.default('').describe('Search only here.'),
    }),
    async ({ text, folder }, codebase, redactor, signal) => {
      const within = folderNamed(folder, codebase);
      const files = (await filesHolding(text, codebase, signal)).filter(
        (file) => (file === within || isUnder(file, within)) && !isOwnRecord(file),
      );
      const matches: string[] = [];
      for (const file of files.sort((a, b) => Number(isProse(a)) - Number(isProse(b))).slice(0, FILES_SEARCHED)) {
        if (matches.length > MATCHES) break;
        // Matching after redaction keeps a search from confirming a guess at a secret.
        const lines = safeLines((await textOf(codebase, file)) ?? '', file, redactor).map(clip);
        for (const [index, line] of lines.entries()) {
          if (!line.includes(text)) continue;
          const reach = matches.length < MATCHES_IN_CONTEXT && !isProse(file) ? CONTEXT_LINES : 0;
          const from = Math.max(0, index - reach);
          const [before, after] = [
            withLineNumbers(lines.slice(from, index), from + 1),
            withLineNumbers(lines.slice(index + 1, index + 1 + reach), index + 2),
          ];
          matches.push([before, `${file}:${index + 1}: ${line.trim()}`, after].filter(Boolean).join('\n'));
        }
      }
      const more =
        matches.length > MATCHES || files.length > FILES_SEARCHED ? ['There may be more: narrow the search.'] : [];
      return [...matches.slice(0, MATCHES), ...more].join('\n') || 'No line holds that.';
    },
  ),
  tool(
    'list_files',
    'Lists the files and folders directly in a folder of the workspace.',
    z.object({ folder: path.default('').describe('Leave it out for the root.') }),
    async (input, codebase) => {
      const folder = folderNamed(input.folder, codebase);
      const files = (await codebase.tree()).filesUnder(folder);
      const entries = unique(
        files.map((file) => file.slice(0, file.indexOf('/', folder.length + 1) + 1) || file),
      ).sort();
      const more = entries.length > ENTRIES ? [`… and ${entries.length - ENTRIES} more`] : [];
      return (
        [...entries.slice(0, ENTRIES), ...more].join('\n') || 'The workspace has no such folder, or git ignores it.'
      );
    },
  ),
];

function folderNamed(folder: string, codebase: Codebase): string {
  return relativePath(folder, codebase.root).replace(/^[./]$/, '');
}

/** The whole file is redacted before any part is cut out, since a part of a secret may no longer look like one. */
function safeLines(text: string, path: string, redactor: Redactor): string[] {
  return redactor.text(text, path).replace(/\n$/, '').split('\n');
}

function clip(line: string): string {
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line;
}

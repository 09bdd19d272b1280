/** Code that reads or runs a file by its path, which no compiler follows. */
import { languageOf } from '../../base/languages';
import { textOf } from '../../codebase/codebase';
import { isCopy } from '../../codebase/derived';
import { endsWithPath, nameOf } from '../../codebase/file-tree';
import type { Context } from '../context/context';
import { longestWord, type User } from './breakage';
import type { DryRun } from './dry-run';

const MOST_READ = 40;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|#(?!\[))/;
/** A path that is the whole of a string, after any variable or dots that lead to it. */
const PATH_IN_STRING = /(?<=["'`](?:\$\{?\w+\}?\/|(?:\.\.?\/)+)?)[\w.][\w./-]*(?=["'`])/g;
/** The line opens, embeds or runs what it names, or builds a path from a root. One that lists or compares names does not. */
const OPENS = /\b(?:read|open|include|load|resolve|join|source|cat|bash|template)|["']\$\{?\w*(?:ROOT|DIR)\w*\}?\//i;
/** Such a line makes a file of its own under that name, or asks whether it is there. */
const MAKES = /write|creat|te?mp|exist|\[ +!? *-[ef]\b/i;

/** The lines of today's scripts and code, in files that the plan leaves alone, that open a file which it takes away. */
export async function pathUsers(context: Context, { overlay }: DryRun, path: string): Promise<User[]> {
  const name = nameOf(path);
  const word = longestWord(name);
  const isMoved = [...overlay.files].some(([file, content]) => content && nameOf(file) === name);
  const isOnlyOne = (written: string): boolean =>
    context.tree.files.filter((file) => endsWithPath(file, written)).length === 1;
  // A bare name tells no folder, so it may as well mean the file's new place.
  const meansIt = (written: string): boolean =>
    endsWithPath(path, written) && (written !== name || (!isMoved && path === name)) && isOnlyOne(written);
  const holders = ((await context.codebase.search([word], context.signal)).get(word) ?? []).filter(
    (file) => (languageOf(file) ?? file.endsWith('.sh')) && !isCopy(file) && !overlay.files.has(file),
  );
  const texts = await Promise.all(holders.slice(0, MOST_READ).map((file) => textOf(context.codebase, file)));
  return holders.flatMap((file, index) =>
    (texts[index]?.includes(name) ? texts[index].split('\n') : []).flatMap((line, at) =>
      !COMMENT_LINE.test(line) &&
      OPENS.test(line) &&
      !MAKES.test(line.replace(/template/gi, '')) &&
      line.match(PATH_IN_STRING)?.some(meansIt)
        ? { file, name, line: at + 1 }
        : [],
    ),
  );
}

/** Calls of a Go function whose arguments have no known type, but for the one that the function takes today. */
import { languageOf } from '../../base/languages';
import { type Codebase, textOf } from '../../codebase/codebase';
import { isCopy, isGenerated } from '../../codebase/derived';
import { folderOf, nameOf } from '../../codebase/file-tree';
import { lineAt, readCode } from '../../codebase/lexical';
import type { Change } from '../../overlay/changes';
import { parametersIn } from '../../overlay/heads';
import { trace } from '../../overlay/overlay';
import type { User } from './breakage';
import type { DryRun } from './dry-run';

const BASIC_PARAMETER = /^\w+ (?:string|bool|u?int\d*|float\d+)$/;
const NAMED_PARAMETER = /^\w+ \*?(?:\w+\.)?([A-Za-z]\w*)$/;

/** Today's calls that pass a string or a number where a struct is now due. */
export async function goCallsOutdated({ overlay }: DryRun, change: Change, signal?: AbortSignal): Promise<User[]> {
  const { language, file: home, old, now } = change;
  if (language !== 'go' || old.owner || !now) return [];
  const { name } = old;
  const [before = '', after = ''] = await Promise.all([textOf(overlay.before, home), textOf(overlay.after, home)]);
  const [had, has] = [parametersIn(before, old), parametersIn(after, now)];
  const types = had.flatMap((one, index) =>
    had.length === has.length && BASIC_PARAMETER.test(one) ? (NAMED_PARAMETER.exec(has[index] ?? '')?.[1] ?? []) : [],
  );
  const fresh = types.filter((type) => !BASIC_PARAMETER.test(`_ ${type}`));
  const takesStruct = (await Promise.all(fresh.map((type) => isStruct(overlay.after, type, signal)))).includes(true);
  if (!takesStruct) return [];

  const folder = folderOf(home);
  const users = await Promise.all(
    (await goFilesWith(overlay.after, name, signal)).map(async ({ file, text }) => {
      const isImporter = folder !== '' && text.includes(`/${folder}"`);
      if (isCopy(file) || isGenerated(file, text) || (!isImporter && folderOf(file) !== folder)) return [];
      const qualifier = isImporter ? `${nameOf(folder)}.` : '';
      const today = (await textOf(overlay.before, file)) ?? '';
      return readCode(text, 'go')
        .offsetsOf(name)
        .flatMap((at) => {
          const origin = trace(overlay, file, at);
          const line = text.slice(text.lastIndexOf('\n', at) + 1, at);
          const lead = line.slice(0, line.length - qualifier.length);
          const isCall =
            text[at + name.length] === '(' && line.endsWith(qualifier) && !/^func (?:\([^)]*\) )?$|[\w.]$/.test(lead);
          // A line that starts with the name may declare a method of an interface.
          const isBroken = isCall && !/^\w+\(\w+ \w/.test(text.slice(at));
          return isBroken && origin && !origin.placement ? [{ file, name, line: lineAt(today, origin.offset) }] : [];
        });
    }),
  );
  return users.flat();
}

/** Whether every type of that name is a struct. A string constant may well fit any other type. */
async function isStruct(codebase: Codebase, type: string, signal?: AbortSignal): Promise<boolean> {
  const declaration = new RegExp(`^type ${type} (\\S+)`, 'm');
  const kinds = (await goFilesWith(codebase, type, signal)).flatMap(({ text }) => declaration.exec(text)?.[1] ?? []);
  return kinds.length > 0 && kinds.every((kind) => /^struct\b/.test(kind));
}

async function goFilesWith(
  codebase: Codebase,
  word: string,
  signal?: AbortSignal,
): Promise<{ file: string; text: string }[]> {
  const files = [...((await codebase.search([word], signal)).get(word) ?? [])].filter(
    (file) => languageOf(file) === 'go',
  );
  return Promise.all(files.map(async (file) => ({ file, text: (await textOf(codebase, file)) ?? '' })));
}

import { cached, uniqueBy } from '../../base/collections';
import { languageNamed, languageOf } from '../../base/languages';
import { textCache } from '../../base/text-cache';
import { type Code, readCode } from '../../codebase/lexical';
import { fenceLanguage } from '../../plan/block-references';
import type { Item } from '../../plan/item';
import type { Plan } from '../../plan/plan';
import type { Replay, Target } from './replay';

/** A fenced block in a programming language. */
export interface Snippet {
  readonly item: Item;
  readonly code: Code;
  /** The plan shows it as code that is there now, not as code to write. */
  readonly isCurrent: boolean;
  /** The files that it may be for, likeliest first. */
  readonly files: readonly Target[];
  /** The file that it is for, where the plan leaves no doubt. */
  readonly file: Target | undefined;
}

const codes = textCache<string, Code>({ max: 5000 });

export function snippetsOf(plan: Plan, replay: Replay): Snippet[] {
  return plan.items.flatMap((item): Snippet[] => {
    if (item.shape !== 'code') return [];
    const tag = fenceLanguage(item.label);
    const language = tag
      ? languageNamed(tag)
      : /[;{]$/m.test(item.text)
        ? languageOf(replay.filesAround(item)[0]?.path ?? '')
        : undefined;
    if (!language) return [];
    const candidates = replay
      .filesAround(item)
      .filter(({ path, reference }) => languageOf(path) === language && !reference.mention);
    const files = uniqueBy(candidates, ({ path }) => path);
    const near = candidates.filter((target) => target.item === item || target.item.index === item.index - 1);
    const edited = uniqueBy(
      near.filter(({ reference }) => reference.intent !== 'use'),
      ({ path }) => path,
    );
    const file =
      near[0]?.item === item
        ? near[0]
        : edited.length === 1
          ? edited[0]
          : files.length === 1 && files[0]?.reference.intent !== 'use'
            ? files[0]
            : undefined;
    const isCurrent = item.references.some(({ kind, force }) => kind === 'quote' && force !== 'named');
    return [
      {
        item,
        code: cached(codes, `${language} ${item.text}`, () => readCode(item.text, language)),
        isCurrent,
        files,
        file,
      },
    ];
  });
}

import { uniqueBy } from '../../base/collections';
import { codeOf } from '../../codebase/codebase';
import { argumentsAt, type Code, lineAt, readCode } from '../../codebase/lexical';
import type { Item } from '../../plan/plan';
import { type Check, type Draft, judgeEach } from '../check';
import { isDistinctive } from '../likeness';
import { identifiersOf } from '../names';
import { fileOf } from '../replay';
import type { Scene } from '../scene';
import { usersOf } from '../symbol-users';
import { breaking, sweepsUsers } from '../users';

interface Arity {
  readonly min: number;
  readonly max: number;
}

interface Change {
  readonly item: Item;
  readonly name: string;
  /** An offset into the plan. */
  readonly at: number;
  readonly arity: Arity;
  readonly home: { readonly file: string; readonly line: number };
}

/** In these, a second signature under one name is an overload, not a change. */
const OVERLOADING = /^(?:java|c-sharp|cpp)$/;

/** Where a step gives a function another number of parameters, no untouched file still calls it the old way. */
export const signatures: Check = {
  words: async (scene) => (await changesIn(scene)).map(({ name }) => name),
  run: async (scene) => judgeEach(await changesIn(scene), (change) => judge(scene, change)),
};

function arityAt(code: Code, name: string, at: number): Arity | undefined {
  const opening = /^(?:<[^()]*>)?(?: ?= ?(?:async ?)?)?\(/.exec(
    code.text.slice(at + name.length, at + name.length + 100),
  );
  const parts = opening && argumentsAt(code.bare(), at + name.length + opening[0].length - 1)?.parts;
  if (!parts || parts.some((part) => /^(?:\.{3}|…)$/.test(part)) || /\/[*/] ?\.{3}/.test(code.text.slice(at, at + 200)))
    return undefined;
  const given = parts.filter((part) => !/^(?:&?(?:mut )?self|cls|this:.*|\*|\/)$/.test(part));
  const isRest = (part: string): boolean => /\.{3}|^\*/.test(part);
  const isOptional = (part: string): boolean => isRest(part) || /^\w+\?|=(?!>)/.test(part);
  return { min: given.filter((part) => !isOptional(part)).length, max: given.some(isRest) ? Infinity : given.length };
}

async function changesShown({ snippets, codebase }: Scene): Promise<Change[]> {
  const proposed = snippets.filter(({ isCurrent, item }) => !isCurrent && !item.done);
  const changes = await Promise.all(
    proposed.map(async (snippet) => {
      const file = snippet.file && fileOf(snippet.file);
      const code = file ? await codeOf(codebase, file) : undefined;
      if (!file || !code) return [];
      return [...identifiersOf(snippet.code)]
        .filter((name) => name !== 'constructor' && identifiersOf(code).has(name))
        .flatMap((name): Change[] => {
          const at = snippet.code.declarationOf(name);
          const arity = at === undefined ? undefined : arityAt(snippet.code, name, at);
          const existing = arity && code.declarationOf(name);
          const before = existing === undefined ? undefined : arityAt(code, name, existing);
          const replaces =
            !OVERLOADING.test(code.language ?? '') ||
            snippets.some((other) => other.isCurrent && other.code.declarationOf(name) !== undefined);
          return arity && before && narrows(before, arity) && replaces
            ? [
                {
                  item: snippet.item,
                  name,
                  at: snippet.item.start + (at ?? 0),
                  arity,
                  home: { file, line: lineAt(code.text, existing ?? 0) },
                },
              ]
            : [];
        });
    }),
  );
  return changes.flat();
}

/** "Change `total(cart)` to `total(cart, user)`", and "add a required parameter to `total()`". */
async function changesSaid(scene: Scene): Promise<Change[]> {
  const said = scene
    .cited('symbol')
    .filter(
      ({ item, reference }) =>
        reference.isCode && !reference.mention && !item.done && /signature|required/i.test(item.text.slice(0, 500)),
    );
  return (
    await Promise.all(
      said.map(async ({ item, reference: { name, start, end, file } }): Promise<Change[]> => {
        const lead = item.text.slice(Math.max(0, start - item.start - 120), start - item.start);
        const addsOne = /\badd(?: an?)?(?: new)? required\b[^.]* (?:param|arg)\w* to(?: the)? `[\w.]*$/i.test(lead);
        if (!addsOne && !/\bsignature\b[^.]* (?:to|becomes|→) `$/i.test(lead)) return [];
        const home = await scene.names.find(name, file && fileOf(scene.locate(file, item)));
        const code = home?.declared ? await codeOf(scene.codebase, home.file) : undefined;
        const before = code && arityAt(code, name, code.declarationOf(name) ?? 0);
        const arity = addsOne
          ? before && { min: before.min + 1, max: before.max + 1 }
          : arityAt(readCode(scene.plan.text.slice(start, end + 400), code?.language), name, 0);
        return home && before && arity && narrows(before, arity) ? [{ item, name, at: start, arity, home }] : [];
      }),
    )
  ).flat();
}

function narrows(before: Arity, after: Arity): boolean {
  return after.min > before.min || after.max < before.max;
}

/** The last change of each function stands. */
function changesIn(scene: Scene): Promise<Change[]> {
  return scene.remember('signatures', async () =>
    uniqueBy(
      (await Promise.all([changesSaid(scene), changesShown(scene)])).flat().reverse(),
      ({ name, home }) => `${name} ${home.file}`,
    ),
  );
}

async function judge(scene: Scene, { item, name, at, arity, home }: Change): Promise<Draft | undefined> {
  if (sweepsUsers(scene, (item.shape === 'code' && scene.plan.items[item.index - 1]) || item)) return undefined;
  const users = (await usersOf(scene, name, home, !isDistinctive(name))).flatMap(({ file, code, offsets }) => {
    const call = offsets.find((offset) => {
      const given =
        code.text[offset + name.length] === '(' && code.declarationOf(name) !== offset
          ? argumentsAt(code.bare(), offset + name.length)?.parts
          : undefined;
      return (
        given &&
        !given.some((part) => /^(?:\.{3}|\*)/.test(part)) &&
        (given.length < arity.min || given.length > arity.max)
      );
    });
    return call === undefined ? [] : [{ file, line: lineAt(code.text, call) }];
  });
  const span = { start: at, end: at + name.length };
  const what = `${name} gets other parameters, but is still called the old way in`;
  return users.length
    ? { item, at: span, target: name, code: 'signature-in-use', ...breaking(what, users) }
    : undefined;
}

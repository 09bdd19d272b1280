import { groupBy, unique } from '../../base/collections';
import { languageOf } from '../../base/languages';
import type { Item, Span } from '../../plan/plan';
import { type Check, type Draft, judgeEach } from '../check';
import { isDistinctive } from '../likeness';
import { membership } from '../members';
import { fileOf, isFirmRemoval } from '../replay';
import type { Scene } from '../scene';
import { usersOf } from '../symbol-users';
import { breaking, sweepsUsers } from '../users';

interface Removal {
  readonly item: Item;
  readonly at: Span;
  readonly name: string;
  readonly target: string;
  readonly verb: string;
  readonly owner?: string;
  readonly file?: string;
}

/** A function, type or member that a step deletes or renames is not used by a file that the plan never touches. */
export const removedSymbols: Check = {
  words: (scene) => removals(scene).map(({ name }) => name),
  run: (scene) => judgeEach([...groupBy(removals(scene), ({ name }) => name).values()], (same) => judge(scene, same)),
};

function removals(scene: Scene): Removal[] {
  return scene.remember('removed symbols', () => findRemovals(scene));
}

function findRemovals(scene: Scene): Removal[] {
  const named = scene
    .cited('symbol')
    .filter(
      (cited) =>
        isFirmRemoval(cited) || (cited.reference.intent === 'delete' && cited.item.level && !cited.reference.mention),
    )
    .map(({ item, reference }) => ({
      item,
      at: reference,
      ...reference,
      target: reference.text,
      verb: reference.intent === 'delete' ? 'deleted' : 'renamed',
    }));
  const shown = scene.snippets
    .filter(({ item }) => item.references.some(({ kind, intent }) => kind === 'quote' && intent === 'delete'))
    .flatMap(({ item, code }) => {
      const indent = /^[ \t]*/.exec(code.text)?.[0] ?? '';
      const outermost = new RegExp(String.raw`^${indent}(?:[a-z]+ )*(?:\([^()]*\) )?(\w+)(?=[?(<: ])`, 'gm');
      return [...code.bare().matchAll(outermost)].flatMap(({ 0: whole, 1: name = '', index }) => {
        const start = item.start + index + whole.length - name.length;
        return code.declarationOf(name) === undefined
          ? []
          : [{ item, at: { start, end: start + name.length }, name, target: name, verb: 'deleted' }];
      });
    });
  return [...named, ...shown]
    .filter(({ name, item }) => /^\w{3,}$/.test(name) && !item.done)
    .sort((a, b) => a.at.start - b.at.start);
}

async function judge(scene: Scene, same: readonly Removal[]): Promise<Draft | undefined> {
  const { name = '' } = same[0] ?? {};
  const isKept = scene.names.citing(name).some(({ reference }) => reference.intent === 'create' && !reference.mention);
  if (isKept || same.some(({ item }) => sweepsUsers(scene, item))) return undefined;
  for (const removal of same) {
    const home = await homeOf(scene, removal);
    if (!home) continue;
    const users = await usersOf(scene, name, home, !isDistinctive(name));
    const { item, at, target, verb } = removal;
    return users.length
      ? {
          item,
          at,
          target,
          code: 'removed-symbol-in-use',
          ...breaking(`${name} is ${verb}, but is still used in`, users),
        }
      : undefined;
  }
  return undefined;
}

/** The declaration that the step removes. "Remove `x` from `a.ts`" takes away only a use where `a.ts` does not declare it. */
async function homeOf(
  scene: Scene,
  { name, file, owner, item }: Removal,
): Promise<{ file: string; line: number } | undefined> {
  const member = owner && /^[A-Z]/.test(owner) ? await membership(scene, owner, name) : undefined;
  if (member?.status === 'member') return member.place;
  const around = scene.replay.filesAround(item);
  const nearest = around.filter(
    (target) =>
      target.item === around[0]?.item && item.index - target.item.index < 12 && around[0].reference.force !== 'label',
  );
  const files = unique(
    (file ? [scene.locate(file, item)] : nearest.length ? nearest : around).flatMap(
      (location) => fileOf(location) ?? [],
    ),
  );
  const declared = files.length ? undefined : await scene.names.find(name);
  if (declared?.declared && (isDistinctive(name) || scene.names.citing(name).some(({ reference }) => reference.isCode)))
    return declared;
  for (const path of files.filter(languageOf)) {
    const place = await scene.names.declarationIn(path, name);
    if (place) return place;
  }
  return undefined;
}

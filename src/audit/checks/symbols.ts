import { codeOf } from '../../codebase/codebase';
import { languageOf } from '../../base/languages';
import { lineAt } from '../../codebase/lexical';
import { brings, type SymbolReference, takesAway } from '../../plan/reference';
import { judgeAbsentSymbol } from '../absent-symbol';
import { about, type Check, type Cited, type Draft, inCode, judgeEach } from '../check';
import { didYouMean, isDistinctive, nearestName } from '../likeness';
import { membership, namesakeType } from '../members';
import type { Place } from '../names';
import { fileOf } from '../replay';
import type { Scene } from '../scene';
import { movedOut } from '../symbol-drift';

/** A symbol that the plan treats as existing is in the code: in the file named, and on the type named. */
export const symbols: Check = {
  words: async (scene) =>
    (
      await Promise.all(
        checkable(scene).map(async (cited) => {
          const { name, owner = '' } = cited.reference;
          const file = fileNamed(scene, cited);
          return [
            ...(file && (await scene.names.declarationIn(file, name)) ? [] : [name]),
            ...[isTypeName(owner) ? owner : (namesakeType(owner) ?? [])].flat(),
          ];
        }),
      )
    ).flat(),
  run: (scene) => judgeEach(checkable(scene), (cited) => judge(scene, cited)),
};

function fileNamed(scene: Scene, { item, reference }: Cited<'symbol'>): string | undefined {
  return reference.file === undefined ? undefined : fileOf(scene.locate(reference.file, item));
}

function isTypeName(name: string | undefined): name is string {
  return /^[A-Z]\w*[a-z]\w*$/.test(name ?? '');
}

/** A plain word in backticks is as likely a value or an option as a symbol. */
function checkable(scene: Scene): Cited<'symbol'>[] {
  const isSymbol = ({ name, isCode, owner, file }: SymbolReference): boolean =>
    /^\w{3,}$/.test(name) &&
    (isDistinctive(name) || isCode || isTypeName(owner) || isTypeName(name) || file !== undefined);
  return scene.cited('symbol').filter(({ reference }) => isSymbol(reference));
}

async function judge(scene: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const { name, owner } = reference;
  const file = fileNamed(scene, cited);
  const place = await scene.names.find(name, file);
  const isPlanned =
    scene.names.isIntroduced(name) ||
    scene.names.citing(name).some((other) => brings(other.reference) && other.reference.force !== 'named');
  const isClaimed = !reference.mention && !item.done && !brings(reference) && !isPlanned;
  // A convention is reason enough to look at a type only where the name is nowhere else.
  const type = isTypeName(owner) ? owner : place ? undefined : namesakeType(owner ?? '');
  const member = type && isClaimed && !scene.names.isIntroduced(type) ? await membership(scene, type, name) : undefined;
  if (member?.status === 'member') return found(cited, member.place);
  const isOnSubtype =
    member && place && Boolean((await codeOf(scene.codebase, place.file))?.text.includes(`extends ${owner}`));
  if (member?.status === 'absent' && place && (reference.force !== 'named' || (reference.called && !isOnSubtype))) {
    const meant = nearestName(name, member.members);
    return {
      ...about(cited),
      code: 'member-not-found',
      classification: 'missing',
      summary: `not on ${owner}`,
      message: `${owner} has no member ${name}, and no step adds it.${didYouMean(meant)}`,
      evidence: [inCode(member.type.file, member.type.line)],
      fix: meant ? { at: reference, newText: meant, certain: false } : undefined,
      explainedByWork: takesAway(reference),
    };
  }
  if (!place)
    return reference.mention
      ? undefined
      : judgeAbsentSymbol(scene, cited, member?.status === 'absent' ? member : undefined);
  const code = file && languageOf(file) && place.file !== file ? await codeOf(scene.codebase, file) : undefined;
  const [use] = code?.offsetsOf(name) ?? [];
  if (
    file &&
    code &&
    use === undefined &&
    isClaimed &&
    !code.text.includes(name) &&
    place.declared &&
    !movesIt(scene, name)
  )
    return (await movedOut(scene, cited, file)) ?? elsewhere(cited, file, place);
  if (file && code && use !== undefined && !place.declared)
    return found(cited, { file, line: lineAt(code.text, use), declared: false });
  // A common word that some other file happens to hold is no evidence.
  return isDistinctive(name) || (place.declared && (!owner || file !== undefined)) ? found(cited, place) : undefined;
}

/** The plan itself may put the name into that file. */
function movesIt({ names }: Scene, name: string): boolean {
  return (
    names.snippetsWith(name).some(({ isCurrent }) => !isCurrent) ||
    names.citing(name).some(({ reference }) => brings(reference))
  );
}

function found(cited: Cited<'symbol'>, { file, line, declared }: Place): Draft {
  const message = `${cited.reference.name} is ${declared ? 'declared' : 'used'} in ${file}:${line}.`;
  return {
    ...about(cited),
    code: 'symbol-found',
    classification: 'correct',
    summary: 'exists',
    message,
    evidence: [inCode(file, line)],
  };
}

function elsewhere(cited: Cited<'symbol'>, file: string, place: Place): Draft | undefined {
  const { reference, item } = cited;
  // "Call `x` in `a.ts`" is about where the call goes.
  if (
    reference.intent === 'use' &&
    /\b(?:call|use|reuse|wire|import|invoke|pass|set|mock|test)\b/i.test(
      item.text.slice(0, reference.start - item.start),
    )
  )
    return undefined;
  const path = item.references.find((other) => other.kind === 'path' && other.path === reference.file);
  return {
    ...about(cited),
    code: 'symbol-elsewhere',
    classification: 'stale',
    summary: `not in that file`,
    message: `${reference.name} is not in ${file}; it is declared in ${place.file}:${place.line}.`,
    evidence: [inCode(place.file, place.line), inCode(file)],
    fix: path && { at: path, newText: place.file, certain: false },
    explainedByWork: true,
  };
}

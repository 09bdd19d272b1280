import { isDistinctive } from '../../base/identifiers';
import { brings, type SymbolReference } from '../../plan/reference';
import { about, type Check, type Cited, type Draft, inCode, judgeEach } from '../check';
import type { Scene } from '../scene';
import { explainAbsence, mayBeNew } from '../symbols/absent';
import { declarationIn, type Place } from '../symbols/declarations';
import { drifted } from '../symbols/drift';
import { notInFile, notOnType } from '../symbols/misplaced';
import { isTypeName, type Lack, lookUpMember, resolveSymbol, statedFile, typeNameOf } from '../symbols/resolve';

/** A symbol that the plan treats as existing is declared: in the file named, and on the type named. */
export const symbols: Check = {
  words: async (scene) => (await Promise.all(checkable(scene).map((cited) => wordsToSearch(scene, cited)))).flat(),
  run: (scene) => judgeEach(checkable(scene), (cited) => checkSymbol(scene, cited)),
};

/** A plain word in backticks is as likely a value or an option as a symbol. */
function checkable(scene: Scene): Cited<'symbol'>[] {
  const isSymbol = ({ name, isCode, owner = '', file }: SymbolReference): boolean =>
    /^\w{3,}$/.test(name) &&
    (isDistinctive(name) || isCode || isTypeName(owner) || isTypeName(name) || file !== undefined);
  return scene.cited('symbol').filter(({ reference }) => isSymbol(reference));
}

async function wordsToSearch(scene: Scene, cited: Cited<'symbol'>): Promise<string[]> {
  const { name, owner, isCode } = cited.reference;
  const file = statedFile(scene, cited);
  if (owner) return [name, typeNameOf(owner) ?? name];
  return file && (await declarationIn(scene.codebase, file, name, isCode)) ? [] : [name];
}

/** No finding leaves the name among its item's mentions, as not checked. */
async function checkSymbol(scene: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const { name, owner = '' } = reference;
  const file = statedFile(scene, cited);
  const place = await resolveSymbol(scene, cited);
  if (place && (reference.file === undefined || place.file === file || mayMean(scene, reference.file, place)))
    return found(cited, place);
  if (reference.mention) return undefined;
  if (!place && !(await scene.names.isInCode(name))) {
    return explainAbsence(scene, cited, async () => {
      const lookup = await askType(scene, cited);
      return lookup && 'type' in lookup ? lookup : undefined;
    });
  }
  // A value that is only named after a type is reason enough to ask that type only where the name is nowhere else.
  const lookup = !place && isTypeName(owner) ? await askType(scene, cited) : undefined;
  if (lookup) return 'type' in lookup ? notOnType(cited, lookup) : found(cited, lookup);
  if (!place && !item.done) {
    const drift = await drifted(scene, cited, true);
    if (drift) return drift;
  }
  // What a step puts into a file is not its namesake in another.
  if (!isClaimed(scene, cited)) return undefined;
  return (file ? await notInFile(scene, cited, file, place) : undefined) ?? (place && found(cited, place));
}

/** A short path that fits several files means the one that declares the name. */
function mayMean({ tree }: Scene, written: string, { file }: Place): boolean {
  return !tree.hasFile(written) && tree.filesEndingWith(written).includes(file);
}

async function askType(scene: Scene, cited: Cited<'symbol'>): Promise<Place | Lack | undefined> {
  const { name, owner } = cited.reference;
  const type = typeNameOf(owner);
  const isSettled = type && isClaimed(scene, cited) && !scene.names.isIntroduced(type) && !mayBeNew(scene, name);
  return isSettled ? lookUpMember(scene, cited, type) : undefined;
}

/** The plan counts on it as it is today, and does not itself put it anywhere. */
function isClaimed({ names }: Scene, { item, reference }: Cited<'symbol'>): boolean {
  const { name } = reference;
  const isWritten =
    names.isIntroduced(name) ||
    names.citing(name).some((other) => brings(other.reference) && other.reference.force !== 'named');
  return !item.done && !brings(reference) && !isWritten;
}

function found(cited: Cited<'symbol'>, { file, line }: Place): Draft {
  return {
    ...about(cited),
    code: 'symbol-found',
    classification: 'correct',
    summary: 'exists',
    message: `${cited.reference.name} is declared in ${file}:${line}.`,
    evidence: [inCode(file, line)],
  };
}

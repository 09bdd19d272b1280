import { isDistinctive } from '../../../base/identifiers';
import { isProse } from '../../../base/languages';
import { codeOf } from '../../../codebase/codebase';
import { brings, type SymbolReference } from '../../../plan/reference';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { declarationIn, ownCode, type Place } from '../../context/declarations';
import { about, type Check, type Draft, inCode, judgeEach } from '../check';
import { explainAbsence, mayBeNew } from './absent';
import { drifted } from './drift';
import { notInFile, notOnType } from './misplaced';
import { isTypeName, type Lack, lookUpMember, mayBeDeclared, resolveSymbol, statedFile, typeNameOf } from './resolve';

/** A symbol that the plan treats as existing is declared: in the file named, and on the type named. */
export const symbols: Check = {
  words: async (context) =>
    (await Promise.all(checkable(context).map((cited) => wordsToSearch(context, cited)))).flat(),
  run: (context) => judgeEach(checkable(context), (cited) => checkSymbol(context, cited)),
};

/** A plain word in backticks is as likely a value or an option as a symbol. */
function checkable(context: Context): Cited<'symbol'>[] {
  const isSymbol = ({ name, isCode, owner = '', file }: SymbolReference): boolean =>
    /^\w{3,}$/.test(name) &&
    (isDistinctive(name) || isCode || isTypeName(owner) || isTypeName(name) || file !== undefined);
  return context.cited('symbol').filter(({ reference }) => isSymbol(reference));
}

async function wordsToSearch(context: Context, cited: Cited<'symbol'>): Promise<string[]> {
  const { name, owner, isCode } = cited.reference;
  const file = statedFile(context, cited);
  if (owner) return [name, typeNameOf(owner) ?? name];
  return file && (await declarationIn(context.codebase, file, name, isCode)) ? [] : [name];
}

/** No finding leaves the name among its item's mentions, as not checked. */
async function checkSymbol(context: Context, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { reference, item } = cited;
  const { name, owner = '' } = reference;
  const file = statedFile(context, cited);
  const place = await resolveSymbol(context, cited);
  if (place && (reference.file === undefined || place.file === file || mayMean(context, reference.file, place)))
    return found(cited, place);
  if (reference.mention || (file && (await isInDerivedFile(context, file, name)))) return undefined;
  if (!place && !(await context.names.isInCode(name))) {
    return explainAbsence(context, cited, async () => {
      const lookup = await askType(context, cited);
      return lookup && 'type' in lookup ? lookup : undefined;
    });
  }
  // A value that is only named after a type is reason enough to ask that type only where the name is nowhere else.
  const lookup = !place && isTypeName(owner) ? await askType(context, cited) : undefined;
  if (lookup) return 'type' in lookup ? notOnType(cited, lookup) : found(cited, lookup);
  if (!place && !item.done) {
    const drift = await drifted(context, cited, true);
    if (drift) return drift;
  }
  // What a step puts into a file is not its namesake in another.
  if (!isClaimed(context, cited)) return undefined;
  // A method of a library's type is in none of the project's files.
  if (!place && isTypeName(owner) && !(await mayBeDeclared(context, owner))) return undefined;
  return (file ? await notInFile(context, cited, file, place) : undefined) ?? (place && found(cited, place));
}

/** No declaration is read from a vendored, built or generated file, so a name that it holds is neither found nor gone. */
async function isInDerivedFile({ codebase }: Context, file: string, name: string): Promise<boolean> {
  if (isProse(file) || (await ownCode(codebase, file))) return false;
  return Boolean((await codeOf(codebase, file))?.offsetsOf(name).length);
}

/** A short path that fits several files means the one that declares the name. */
function mayMean({ tree }: Context, written: string, { file }: Place): boolean {
  return !tree.hasFile(written) && tree.filesEndingWith(written).includes(file);
}

async function askType(context: Context, cited: Cited<'symbol'>): Promise<Place | Lack | undefined> {
  const { name, owner } = cited.reference;
  const type = typeNameOf(owner);
  const isSettled = type && isClaimed(context, cited) && !context.names.isIntroduced(type) && !mayBeNew(context, name);
  return isSettled ? lookUpMember(context, cited, type) : undefined;
}

/** The plan counts on it as it is today, and does not itself put it anywhere. */
function isClaimed({ names }: Context, { item, reference }: Cited<'symbol'>): boolean {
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

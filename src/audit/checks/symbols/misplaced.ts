import { languageOf } from '../../../base/languages';
import { textOf } from '../../../codebase/codebase';
import { stemOf } from '../../../codebase/file-tree';
import { brings, type Claim, takesAway } from '../../../plan/reference';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { declarationIn, ownCode, parsedDeclarationIn, type Place } from '../../context/declarations';
import { didYouMean, nearestName } from '../../findings/likeness';
import { about, type Draft, inCode, searched } from '../check';
import { movedOut } from './drift';
import { type Lack, mayBeDeclared } from './resolve';

const RE_EXPORT = /^(?:export (?:type )?\{[^}]*|pub use [^;]*)/gm;

export function notOnType(cited: Cited<'symbol'>, { type, names }: Lack): Draft {
  const { reference } = cited;
  const meant = nearestName(reference.name, names);
  return {
    ...about(cited),
    code: 'member-not-found',
    classification: reference.force === 'named' && !reference.called ? 'stale' : 'missing',
    summary: `not on ${reference.owner}`,
    message: `${reference.owner} has no member ${reference.name}, and no step adds it.${didYouMean(meant)}`,
    evidence: [inCode(type.file, type.line)],
    fix: meant ? { at: reference, newText: meant, certain: false } : undefined,
    explainedByWork: takesAway(reference),
  };
}

/** The code has the name, and the file that the plan gives it never says it, or only uses what it should declare. */
export async function notInFile(
  context: Context,
  cited: Cited<'symbol'>,
  file: string,
  declared: Place | undefined,
): Promise<Draft | undefined> {
  const { names, codebase } = context;
  const { reference, item } = cited;
  const { name } = reference;
  const code = languageOf(file) && (await ownCode(codebase, file));
  const mayPutItThere =
    names
      .snippetsWith(name)
      .filter((snippet) => !reference.isLandmark || snippet.item.index < item.index)
      .some(
        ({ isCurrent, files, item }) =>
          !isCurrent && !names.rewrites(item, name) && (!files.length || files.some(({ path }) => path === file)),
      ) || names.citing(name).some((other) => brings(other.reference) && !isOutweighed(other.reference, reference));
  if (!code || mayPutItThere) return undefined;
  const isUsed = code.text.includes(name);
  if (isUsed && !(declared && (await lacksDeclaration(context, cited, file)))) return undefined;
  const done = isUsed ? undefined : await movedOut(context, cited, file);
  if (done) return done;
  if (!declared) return reference.isCode && reference.force !== 'named' ? onlyUsed(context, cited, file) : undefined;
  const path = item.references.find((other) => other.kind === 'path' && other.path === reference.file);
  return {
    ...about(cited),
    code: 'symbol-elsewhere',
    classification: 'stale',
    summary: 'not in that file',
    message: `${name} is ${isUsed ? 'only used' : 'not'} in ${file}; it is declared in ${declared.file}:${declared.line}.`,
    evidence: [inCode(declared.file, declared.line), inCode(file)],
    // A path that places other names too may be right for them.
    fix: path && placesOnly(cited) ? { at: path, newText: declared.file, certain: false } : undefined,
    explainedByWork: true,
  };
}

/** A passing word that might bring a name, as in "wire it into `total`", counts for less than a statement that it is there. */
function isOutweighed({ intent, force }: Claim, claim: Claim): boolean {
  return intent === 'touch' && force === 'named' && claim.force === 'stated';
}

/** A file that passes a name on, as an index does, is as good a place to give as the one that declares it. */
async function lacksDeclaration({ codebase }: Context, { reference }: Cited<'symbol'>, file: string): Promise<boolean> {
  const { name, isDeclaredThere } = reference;
  if (!isDeclaredThere || stemOf(file) === '__init__') return false;
  const text = (await textOf(codebase, file)) ?? '';
  const isPassedOn = (text.match(RE_EXPORT) ?? []).some((statement) => statement.includes(name));
  return (
    !isPassedOn && !(await declarationIn(codebase, file, name)) && !(await parsedDeclarationIn(codebase, file, name))
  );
}

function placesOnly({ item, reference }: Cited<'symbol'>): boolean {
  return !item.references.some(
    (other) => other !== reference && other.kind === 'symbol' && other.file === reference.file,
  );
}

/** A caller that is left, or a namesake, does not make a function exist in its file. */
async function onlyUsed(context: Context, cited: Cited<'symbol'>, file: string): Promise<Draft> {
  const { name } = cited.reference;
  const isDeclared = await mayBeDeclared(context, name);
  return {
    ...about(cited),
    code: isDeclared ? 'symbol-elsewhere' : 'symbol-not-found',
    classification: isDeclared ? 'stale' : 'missing',
    summary: 'not in that file',
    message: `${name} is not in ${file}${isDeclared ? '' : ', and no other file declares it'}.`,
    evidence: [searched(`${name} as a whole word`), inCode(file)],
    explainedByWork: true,
  };
}

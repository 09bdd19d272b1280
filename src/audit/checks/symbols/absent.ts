import { isDistinctive, lettersOf, wordsOfName } from '../../../base/identifiers';
import { languageOf } from '../../../base/languages';
import { folderOf, nameOf } from '../../../codebase/file-tree';
import { wordOffsets } from '../../../codebase/lexical';
import { isDependency } from '../../../codebase/manifests';
import { brings, type SymbolReference, takesAway } from '../../../plan/reference';
import { isStandardName } from '../../../semantics/index';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { didYouMean, nearestName } from '../../findings/likeness';
import { about, type Draft, inCode, inPlan, searched } from '../check';
import { drifted, removedEarlier } from './drift';
import { isCallInUnreadLanguage, isOutOfSight, namesFileOfProject } from './out-of-sight';
import { isPlacedToday } from './placed';
import { filesAtHand, firstDeclaration, type Lack, statedFile } from './resolve';
import { namesLike, slipOf } from './slips';

const MOST_FILES_BLAMED = 5;
/** Beside these words, a name in capitals or snake case is as often data as a symbol. */
const DATA_NOUNS =
  /\b(?:env\w*|secrets?|variables?|settings?|config\w*|columns?|tables?|keys?|fields?|events?|options?|flags?|headers?|labels?)\b/i;
/** Beside these, it is as often the name of a linter's rule. */
const LINT_NOUNS = /\bclippy\b|\b(?:\w*lint|ruff|rubocop)\b[^.;]{0,80}\b(?:warning|rule|lint)s?\b/i;
/** In these languages, a name in snake case is a column or a key. */
const CAMEL_CASED = /^(?:typescript|java|c-sharp|go)$/;
const FROM_ANOTHER_PLAN = /(?:\bfrom |\bin |\()(?:slice|phase|plan|part|PR|milestone) #?\d/i;
/** Values that take any key. */
const OPEN_RECORD = /^(?:meta(?:data)?|payload|extras?|json|headers|attrs|annotations)$/;
const DATA_FENCE = /^(?:sql|json|ya?ml|toml)/;

/** Why a name is nowhere in the code: it has drifted, a step brings it, it is another's, or it was never there. */
export async function explainAbsence(
  context: Context,
  cited: Cited<'symbol'>,
  lack: () => Promise<Lack | undefined>,
): Promise<Draft | undefined> {
  const { names } = context;
  const { reference, item } = cited;
  const { name } = reference;
  const others = names.citing(name);
  if (item.done || others.some((other) => other.item.done && takesAway(other.reference))) return undefined;
  const drift = await drifted(context, cited, false);
  if (drift) return drift;
  if (names.isIntroduced(name)) return planned(context, cited);
  if (isOutOfSight(context, cited) || namesFileOfProject(context, name)) return undefined;

  const stated = statedFile(context, cited);
  const near = [...(stated ? [stated] : []), ...filesAtHand(context, item)];
  const type = await lack();
  const real = [
    ...(type?.names ?? []),
    ...(await context.remember(`like ${name}`, () => namesLike(context, name, near))),
  ];
  // Prose leaves out the mark of a private name.
  if (real.includes(`_${name}`)) return undefined;
  const slip = await context.remember(`slip ${name} ${type?.type.file}`, () => slipOf(context, name, real));
  const classification = slip
    ? classOfSlip(context, reference, slip)
    : await classOfClaim(context, cited, Boolean(type));
  if (!classification || (await isInDesign(context, cited)) || (!type && (await isPlatforms(context, name))))
    return undefined;

  const sources = slip ? [] : near.filter(languageOf).slice(0, MOST_FILES_BLAMED);
  const removal = sources.length ? await context.past.lastTouch(sources, name) : [];
  const isRemovedByPlan = others.some((other) => takesAway(other.reference));
  // The comments that are left may go on calling its successor by that name.
  if (removal.length && !isRemovedByPlan && (await names.filesWith(name)).some((file) => sources.includes(file)))
    return undefined;
  if (removal.length && (await context.past.isCommitted())) return removedEarlier(cited, removal, isRemovedByPlan);
  // Where history does not show that it was there, the words must.
  if (classification === 'stale' && !type && !isPlacedToday(others)) return undefined;

  const meant = slip ?? context.remember(`nearest ${name} ${type?.type.file}`, () => nearestName(name, real));
  const homes = [...(type ? [type.type.file] : []), ...near, ...context.replay.namedFiles];
  const place = (meant ? await firstDeclaration(context, homes, meant, false) : undefined) ?? type?.type;
  return {
    ...about(cited),
    code: type ? 'member-not-found' : 'symbol-not-found',
    classification,
    summary: 'no such symbol',
    message: `${name} is not declared anywhere in the code, and no step adds it.${didYouMean(meant)}`,
    evidence: [
      searched(`${name} as a whole word, outside comments and documents`),
      ...(place ? [inCode(place.file, place.line)] : []),
    ],
    fix: meant ? { at: reference, newText: meant, certain: meant.toLowerCase() === name.toLowerCase() } : undefined,
    explainedByWork: others.some((other) => other.reference.intent !== 'use'),
  };
}

function planned({ names }: Context, cited: Cited<'symbol'>): Draft {
  const { name } = cited.reference;
  const creator =
    names.citing(name).find(({ reference }) => reference.intent === 'create') ?? names.snippetsWith(name)[0] ?? cited;
  return {
    ...about(cited),
    code: 'symbol-planned',
    classification: 'correct',
    summary: 'planned',
    message: `${name} does not exist yet; the plan introduces it.`,
    evidence: [inPlan(creator.item)],
  };
}

function claimsOf({ names }: Context, name: string): SymbolReference[] {
  return names.citing(name).flatMap(({ reference }) => (reference.mention ? [] : [reference]));
}

function isEdited({ intent, force }: SymbolReference): boolean {
  return force !== 'named' && intent !== 'use' && intent !== 'touch';
}

/** A slip counts even in passing, unless the plan may be writing that very name, or shows it as data. */
function classOfSlip(
  context: Context,
  { name, called, owner = '' }: SymbolReference,
  meant: string,
): 'missing' | undefined {
  const claims = claimsOf(context, name);
  const firm = claims.filter(({ force }) => force !== 'named');
  const isRespelled = lettersOf(name) === lettersOf(meant);
  // A new name is often an old one with one more word, or in the plural.
  const isCoined =
    !firm.length &&
    (wordsOfName(name).length > wordsOfName(meant).length
      ? isInProposedCode(context, name)
      : name === `${meant}s` && !claims.some((claim) => claim.file ?? claim.owner));
  const isWritten =
    (firm.length > 0 && firm.every(({ intent }) => intent === 'touch')) ||
    (!isRespelled && (isCoined || claims.slice(0, 1).some(brings)));
  const isData =
    !called && name.includes('_') && context.names.blocksWith(name).some(({ label }) => DATA_FENCE.test(label ?? ''));
  const isKey = !called && OPEN_RECORD.test(owner);
  return isWritten || isData || isKey ? undefined : 'missing';
}

/** Missing where the plan edits the name or says that it exists. Stale where it only says where the name is. */
async function classOfClaim(
  context: Context,
  cited: Cited<'symbol'>,
  isOnProjectType: boolean,
): Promise<'missing' | 'stale' | undefined> {
  const { name, owner } = cited.reference;
  const claims = claimsOf(context, name);
  if (brings(cited.reference) || mayBeNew(context, name) || !(isOnProjectType || isCodeName(context, cited, claims)))
    return undefined;
  if (isFirstSaidUnread(context, name)) return undefined;
  if (owner !== undefined && !isOnProjectType && !isGoPackage(context, owner)) return undefined;
  const documents = cited.reference.called ? [] : await context.names.documentsWith(name);
  const around = context.replay.filesAround(cited.item).map(({ path }) => path);
  // The step may be about the document that has it.
  if (documents.length && (!around.some(languageOf) || around.some((path) => documents.includes(path))))
    return undefined;
  if (claims.some(isEdited)) return isTakenFromOwnCode(context, name) ? undefined : 'missing';
  // The dry run judges what the plan's code says.
  if (isInProposedCode(context, name) || isCallInUnreadLanguage(context, cited)) return undefined;
  if (claims.some(({ force, called }) => force === 'stated' || (isOnProjectType && called))) return 'missing';
  return isOnProjectType || claims.some(({ file }) => file !== undefined) ? 'stale' : undefined;
}

/** Some words may be adding it, or the plan first gives it beside a file that it has yet to write. */
export function mayBeNew({ names, replay }: Context, name: string): boolean {
  return (
    names.mayNameNewFile(name) ||
    names
      .citing(name)
      .some(
        ({ item, reference }) =>
          (brings(reference) && reference.mention !== 'negated') ||
          (reference.force === 'named' && replay.filesAround(item)[0]?.matches.length === 0),
      )
  );
}

/** The plan first says it inside a longer span of code, such as `{ id, digest }`, which may well be where it brings it. */
function isFirstSaidUnread({ plan, names }: Context, name: string): boolean {
  const isWithin = (span: string): boolean => span.length > name.length + 2 && wordOffsets(span, name).length > 0;
  return plan.items
    .slice(0, names.citing(name)[0]?.item.index ?? 0)
    .some(
      ({ shape, text, references }) =>
        shape !== 'code' &&
        text.includes(name) &&
        !references.some((one) => one.kind === 'quote' || (one.kind === 'symbol' && one.owner === name)) &&
        (text.match(/`[^`]+`/g) ?? []).some(isWithin),
    );
}

function isCodeName(
  context: Context,
  { item, reference }: Cited<'symbol'>,
  claims: readonly SymbolReference[],
): boolean {
  if (claims.some(({ isCode }) => isCode)) return true;
  if (!claims.some(isEdited) && LINT_NOUNS.test(item.text)) return false;
  const isInSource = claims.some(({ file }) => languageOf(file ?? ''));
  if (!isDistinctive(reference.name)) return isInSource && claims.some(isEdited);
  if (isInSource || /[a-z][A-Z]|^_[a-z]+_[a-z]/.test(reference.name)) return true;
  if (reference.force === 'named' || DATA_NOUNS.test(item.text)) return false;
  const languages = filesAtHand(context, item).flatMap((file) => languageOf(file) ?? []);
  const isForeignCase = /^[a-z]+_/.test(reference.name) && languages.every((language) => CAMEL_CASED.test(language));
  return languages.length ? !isForeignCase : reference.intent === 'modify';
}

/** A step takes away what an earlier block put in, such as a stub's `NotImplementedException`. */
function isTakenFromOwnCode({ names }: Context, name: string): boolean {
  const [first] = names.citing(name).filter(({ reference }) => isEdited(reference));
  return (
    first?.reference.intent === 'delete' &&
    names
      .snippetsWith(name)
      .some(({ item, isCurrent, code }) => !isCurrent && item.index < first.item.index && code.offsetsOf(name).length)
  );
}

function isInProposedCode({ names }: Context, name: string): boolean {
  const snippets = names.snippetsWith(name);
  return names.blocksWith(name).some((block) => {
    const snippet = snippets.find(({ item }) => item === block);
    return !snippet || (!snippet.isCurrent && snippet.code.offsetsOf(name).length > 0);
  });
}

/** A package that the plan edits. Any other of that name may be the standard library's. */
function isGoPackage({ replay, tree }: Context, name: string): boolean {
  const isNamed = replay.namedFiles.some((file) => file.endsWith('.go') && nameOf(folderOf(file)) === name);
  return isNamed || tree.foldersEndingWith(name).some((folder) => tree.hasFile(`${folder}/${name}.go`));
}

/** The design that the plan carries out, or a plan before it, gives the name. */
async function isInDesign(context: Context, { item, reference }: Cited<'symbol'>): Promise<boolean> {
  const documents = await context.names.documentsWith(reference.name);
  if (!documents.length) return false;
  return FROM_ANOTHER_PLAN.test(item.text) || (await context.companions()).some(({ path }) => documents.includes(path));
}

/** A name of the language or the browser, or a dependency's own, as `ESLint` is. */
export async function isPlatforms({ codebase }: Context, name: string): Promise<boolean> {
  return (await isStandardName(name)) || isDependency(codebase, name.toLowerCase());
}

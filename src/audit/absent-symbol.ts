import { unique } from '../base/collections';
import { languageOf } from '../base/languages';
import { brings, takesAway } from '../plan/reference';
import { about, type Cited, type Draft, inCode, inPlan, searched } from './check';
import { didYouMean, isDistinctive, nearestName, slipBetween, wordsOfName } from './likeness';
import { goPackageFiles, type Membership } from './members';
import { isPlatformName } from './platform-names';
import { fileOf } from './replay';
import type { Scene } from './scene';
import { drifted, removedEarlier } from './symbol-drift';

const MOST_FILES = 100;
const NOT_SYMBOLS =
  /\b(?:env\w*|secrets?|variables?|settings?|config\w*|columns?|tables?|keys?|fields?|events?|options?|flags?|headers?|labels?)\b/i;

/** Why a symbol that the plan names is nowhere in the code: it has drifted, a step brings it, it is foreign, or it was never there. */
export async function judgeAbsentSymbol(
  scene: Scene,
  cited: Cited<'symbol'>,
  type: Extract<Membership, { status: 'absent' }> | undefined,
): Promise<Draft | undefined> {
  const { names } = scene;
  const { reference, item } = cited;
  const { name } = reference;
  const others = names.citing(name);
  if (others.some((other) => other.item.done && takesAway(other.reference)) || item.done) return undefined;
  const baseline = await scene.past.baselineOf(name);
  const drift = baseline && (await drifted(scene, cited, baseline));
  if (drift) return drift;
  if (names.isIntroduced(name)) {
    const creator =
      others.find((other) => other.reference.intent === 'create')?.item ?? names.snippetsWith(name)[0]?.item ?? item;
    const message = `${name} does not exist yet; the plan introduces it.`;
    return {
      ...about(cited),
      code: 'symbol-planned',
      classification: 'correct',
      summary: 'planned',
      message,
      evidence: [inPlan(creator)],
    };
  }
  const around = [...(reference.file ? [scene.locate(reference.file, item)] : []), ...scene.replay.filesAround(item)];
  const near = unique(around.flatMap((location) => fileOf(location) ?? []));
  if (around[0]?.form === 'other-repository') return undefined;
  const files = (): string[] => unique([...near, ...scene.replay.namedFiles.slice(0, MOST_FILES)]);
  const real = [
    ...(type?.members ?? []),
    ...(await scene.remember(`near ${name}`, () => names.declaredIn(files(), name))),
  ];
  if (real.includes(`_${name}`)) return undefined;
  // A real name that the plan never says, one slip away, shows what the author had in mind.
  const alike = real.find(
    (other) => other.length >= 8 && (slipBetween(name, other) ?? 2) < 2 && !names.isInPlan(other),
  );
  const slip =
    alike && !(await scene.remember(`coined ${name}`, () => isCoined(scene, name, alike))) ? alike : undefined;
  if ((brings(reference) && !slip) || (isPlatformName(name) && !type)) return undefined;
  if (!isCountedOn(scene, cited, Boolean(slip), Boolean(type)) || (await isKnownElsewhere(scene, cited, Boolean(slip))))
    return undefined;
  const removal =
    near.some(languageOf) && !slip ? await scene.past.lastTouch(near.filter(languageOf).slice(0, 5), name) : [];
  if (removal.length && (await scene.past.isCommitted()))
    return removedEarlier(
      cited,
      removal,
      others.some((other) => takesAway(other.reference)),
    );
  const meant = slip ?? scene.remember(`nearest ${name} ${type?.type.file}`, () => nearestName(name, real));
  const place = meant ? await names.find(meant, near[0]) : type?.type;
  return {
    ...about(cited),
    code: type ? 'member-not-found' : 'symbol-not-found',
    classification: 'missing',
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

/** The word that sets a name apart from a real one may be the plan's theme, which its title or other new names share. */
async function isCoined({ plan, names, cited }: Scene, name: string, real: string): Promise<boolean> {
  const known = wordsOfName(real);
  const extra =
    wordsOfName(name).length > known.length ? wordsOfName(name).find((word) => !known.includes(word)) : undefined;
  if (!extra) return false;
  const kin = unique(cited('symbol').map(({ reference }) => reference.name)).filter(
    (other) =>
      !other.includes(name) &&
      isDistinctive(other) &&
      other.toLowerCase().includes(extra) &&
      wordsOfName(other).includes(extra),
  );
  return (
    wordsOfName(plan.title).includes(extra) ||
    (await Promise.all(kin.map((other) => names.find(other)))).includes(undefined)
  );
}

function isCountedOn(
  { names, replay, tree }: Scene,
  { item, reference }: Cited<'symbol'>,
  isSlip: boolean,
  isOnKnownType: boolean,
): boolean {
  const { name, owner, called } = reference;
  const all = names
    .citing(name)
    .map((other) => other.reference)
    .filter(({ mention }) => !mention);
  const isStated = all.some(
    ({ force, intent, file }) => (force !== 'named' && intent !== 'touch') || (file !== undefined && intent === 'use'),
  );
  const mayBeNew =
    names.citing(name).some((other) => brings(other.reference) && other.reference.mention !== 'negated') ||
    names.mayNameNewFile(name);
  if (isSlip) return isStated || !all.some(({ intent, force }) => intent === 'touch' && force !== 'named');
  // A name that the plan first gives beside a file that it has yet to write is likely a part of that file.
  const isInNewFile = names
    .citing(name)
    .some((other) => other.reference.force === 'named' && replay.filesAround(other.item)[0]?.matches.length === 0);
  if (mayBeNew || isInNewFile || (owner !== undefined && !isOnKnownType && !goPackageFiles(tree, owner).length))
    return false;
  const isEdited = all.some(({ intent, force }) => intent !== 'use' && force !== 'named');
  const isCode = isOnKnownType || all.some((other) => other.isCode);
  // Names in capitals or snake case are as often settings, columns and events as symbols.
  const isChanged =
    reference.intent === 'modify' && reference.force !== 'named' && isDistinctive(name) && !NOT_SYMBOLS.test(item.text);
  const isCodeName = isCode || isChanged || /[a-z][A-Z]/.test(name) || all.some(({ file }) => languageOf(file ?? ''));
  return isCodeName && (isDistinctive(name) || isCode || isEdited) && (isStated || (isOnKnownType && called));
}

/** A name may belong to a dependency, to data that the plan shows, or to the design that the plan carries out. */
async function isKnownElsewhere(
  scene: Scene,
  { item, reference: { name, called } }: Cited<'symbol'>,
  isSlip: boolean,
): Promise<boolean> {
  const documents = await scene.names.documentsWith(name);
  if (documents.length && (await scene.companions()).some(({ path }) => documents.includes(path))) return true;
  const blocks = scene.remember(`blocks ${name}`, () =>
    scene.plan.items.filter(({ shape, text }) => shape === 'code' && text.includes(name)),
  );
  if (isSlip)
    return !called && name.includes('_') && blocks.some(({ label }) => /^(?:sql|json|ya?ml|toml)/.test(label ?? ''));
  const shown = new Map(
    scene.names
      .snippetsWith(name)
      .map((snippet) => [snippet.item, !snippet.isCurrent && snippet.code.offsetsOf(name).length > 0]),
  );
  const isInBlock = blocks.some((block) => shown.get(block) ?? true);
  const isEdited = scene.names
    .citing(name)
    .some(({ reference }) => reference.intent !== 'use' && reference.force !== 'named');
  return (
    (isInBlock && !isEdited) ||
    (documents.length > 0 && !called && !scene.replay.filesAround(item).some(({ path }) => languageOf(path)))
  );
}

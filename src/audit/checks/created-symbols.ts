import { languageOf } from '../../base/languages';
import { codeOf } from '../../codebase/codebase';
import { lineAt, readCode } from '../../codebase/lexical';
import { brings, takesAway } from '../../plan/reference';
import { allDeclarations } from '../../semantics/outline';
import { ALREADY_DONE } from '../already-done';
import { about, type Check, type Cited, type Draft, inCode, judgeEach } from '../check';
import type { Scene } from '../scene';
import { outlineOf, type Place, placeAt } from '../symbols/declarations';
import { fileOfHolder } from '../symbols/holders';
import { resolveSymbol, statedFile } from '../symbols/resolve';

const LEAD_LENGTH = 40;
const PLAIN_CREATION = /\b(?:add|create|introduce|define)(?: (?:an?|new|helper|function|method|class|type))* `$/i;
const OVERLOADING = /^(?:java|c-sharp|cpp)$/;

/** What a step adds is not there yet: a function, type or member, or an import. */
export const createdSymbols: Check = {
  async run(scene) {
    const steps = scene.cited('symbol').filter(({ item, reference }) => !item.done && !reference.mention);
    const imports = steps.filter(({ reference }) => reference.holding?.says === 'will-import');
    return [
      ...(await judgeEach(steps.filter(isPlainCreation), (cited) => checkCreation(scene, cited))),
      ...(await judgeEach(imports, (cited) => checkImport(scene, cited))),
    ];
  },
};

function isPlainCreation({ item, reference }: Cited<'symbol'>): boolean {
  const { intent, isCode, file, owner, start } = reference;
  const lead = item.text.slice(Math.max(0, start - item.start - LEAD_LENGTH), start - item.start);
  return intent === 'create' && Boolean(owner ?? (isCode && file)) && PLAIN_CREATION.test(lead);
}

/** Done where the declaration came after the plan, and a clash where it came before. */
async function checkCreation(scene: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name } = cited.reference;
  const place = await clashingDeclaration(scene, cited);
  if (!place) return undefined;
  const { file, line } = place;
  const before = await (await scene.past.baselineOf(name))?.read(file);
  if (before === undefined || readCode(before, languageOf(file)).declarationOf(name) === undefined)
    return alreadyDone(cited, `${file} already declares ${name}.`, file, line);
  return {
    ...about(cited),
    code: 'symbol-exists',
    classification: 'risky',
    summary: 'already declared',
    message: `${file} declared ${name} before the plan was written.`,
    evidence: [inCode(file, line)],
    explainedByWork: true,
  };
}

/** At the top level of the file named, or on the type named. A method of that name may be another class's, or an overload. */
async function clashingDeclaration(scene: Scene, cited: Cited<'symbol'>): Promise<Place | undefined> {
  const { name, owner } = cited.reference;
  const { file } = (await resolveSymbol(scene, cited)) ?? {};
  if (!file || file !== (statedFile(scene, cited) ?? (owner && file))) return undefined;
  const [{ declarations = [] } = {}, code] = [
    await outlineOf(scene.codebase, file),
    await codeOf(scene.codebase, file),
  ];
  const declaration = (owner ? allDeclarations(declarations) : declarations).find(
    (one) => one.name === name && one.owner === owner && one.kind !== 'extension',
  );
  const mayOverload = declaration?.kind === 'function' && OVERLOADING.test(languageOf(file) ?? '');
  return code && declaration && !mayOverload ? placeAt(file, code, declaration.nameAt) : undefined;
}

async function checkImport(scene: Scene, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name } = cited.reference;
  // A name that the plan moves is imported anew from its new place.
  if (scene.names.citing(name).some(({ reference }) => brings(reference) || takesAway(reference))) return undefined;
  const file = await fileOfHolder(scene, cited);
  const code = file ? await codeOf(scene.codebase, file) : undefined;
  if (!file || !code?.offsetsOf(name).length) return undefined;
  const { imports = [] } = (await outlineOf(scene.codebase, file)) ?? {};
  const at = code.offsetsOf(name).find(
    (offset) =>
      imports.some(({ start, end }) => start <= offset && offset < end) &&
      // Not a part of a module's path, and not under another name.
      /^(?:\s*[,;})\n]|\s+from\b|$)/.test(code.text.slice(offset + name.length, offset + name.length + LEAD_LENGTH)),
  );
  return at === undefined
    ? undefined
    : alreadyDone(cited, `${file} already imports ${name}.`, file, lineAt(code.text, at));
}

function alreadyDone(cited: Cited<'symbol'>, message: string, file: string, line: number): Draft {
  return {
    ...about(cited),
    code: 'edit-done',
    classification: 'stale',
    summary: 'already done',
    message,
    evidence: [inCode(file, line)],
    rationale: ALREADY_DONE,
    explainedByWork: true,
  };
}

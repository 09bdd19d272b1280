import { languageOf } from '../../../base/languages';
import { codeOf } from '../../../codebase/codebase';
import { lineAt, readCode } from '../../../codebase/lexical';
import { brings, takesAway } from '../../../plan/reference';
import { MEMBER_MODIFIER } from '../../../plan/tokens';
import { allDeclarations } from '../../../semantics/outline';
import type { Cited } from '../../context/cited';
import type { Context } from '../../context/context';
import { outlineOf, type Place, placeAt } from '../../context/declarations';
import { fileOf } from '../../context/replay';
import { ALREADY_DONE } from '../../findings/already-done';
import { about, type Check, type Draft, inCode, judgeEach } from '../check';
import { fileOfHolder } from './holders';
import { resolveSymbol, statedFile } from './resolve';

const LEAD_LENGTH = 40;
const PLAIN_CREATION =
  /(?:\b(?:add|create|introduce|define)(?: (?:an?|new|helper|function|method|class|type|field|property))*|(?:加|新增)(?:字段|方法|函数)?) ?`(?:[\w@()]+ )*$/i;
const ONLY_NAMES = /^`? ?[—–:-] \p{L}+ (?:`\w+(?:\(\))?`(?:,? \p{L}{1,3} |, )?)+\.?$/u;
const OVERLOADING = /^(?:java|c-sharp|cpp)$/;

/** What a step adds is not there yet: a function, type or member, or an import. */
export const createdSymbols: Check = {
  async run(context) {
    const steps = context.cited('symbol').filter(({ item, reference }) => !item.done && !reference.mention);
    const imports = steps.filter(({ reference }) => reference.holding?.says === 'will-import');
    return [
      ...(await judgeEach(
        steps.filter((cited) => isPlainCreation(cited) || fileListing(context, cited)),
        (cited) => checkCreation(context, cited),
      )),
      ...(await judgeEach(imports, (cited) => checkImport(context, cited))),
    ];
  },
};

function leadOf({ item, reference: { start } }: Cited<'symbol'>): string {
  return item.text.slice(Math.max(0, start - item.start - LEAD_LENGTH), start - item.start);
}

function isPlainCreation(cited: Cited<'symbol'>): boolean {
  const { intent, isCode, file, owner } = cited.reference;
  const lead = leadOf(cited);
  return (
    intent === 'create' &&
    (Boolean(owner ?? (isCode && file)) || MEMBER_MODIFIER.test(lead)) &&
    PLAIN_CREATION.test(lead)
  );
}

/** The file of "`cart.ts` — add `Coupon`, `applyCoupon`": an entry that ends with the names that the file gains. */
function fileListing({ replay }: Context, { item, reference }: Cited<'symbol'>): string | undefined {
  const [target, another] = reference.intent === 'create' && !reference.owner ? replay.targetsIn(item) : [];
  if (!target || another || target.reference.end > reference.start) return undefined;
  const rest = item.text.slice(target.reference.end - item.start);
  return ONLY_NAMES.test(rest) ? fileOf(target) : undefined;
}

/** Done where the declaration came after the plan, and a clash where it came before. */
async function checkCreation(context: Context, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name } = cited.reference;
  const place = (await clashingDeclaration(context, cited)) ?? (await clashingMember(context, cited));
  if (!place) return undefined;
  const { file, line } = place;
  const before = await (await context.past.baselineOf(name))?.read(file);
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
async function clashingDeclaration(context: Context, cited: Cited<'symbol'>): Promise<Place | undefined> {
  const { name, owner } = cited.reference;
  const { file } = (await resolveSymbol(context, cited)) ?? {};
  if (!file || file !== (statedFile(context, cited) ?? fileListing(context, cited) ?? (owner && file)))
    return undefined;
  const [{ declarations = [] } = {}, code] = [
    await outlineOf(context.codebase, file),
    await codeOf(context.codebase, file),
  ];
  const declaration = (owner ? allDeclarations(declarations) : declarations).find(
    (one) => one.name === name && one.owner === owner && one.kind !== 'extension',
  );
  const mayOverload = declaration?.kind === 'function' && OVERLOADING.test(languageOf(file) ?? '');
  return code && declaration && !mayOverload ? placeAt(file, code, declaration.nameAt) : undefined;
}

/** "`cart.ts`: add `private total = 0`" is for the one class of that file. */
async function clashingMember({ codebase, replay }: Context, cited: Cited<'symbol'>): Promise<Place | undefined> {
  const { name, owner, called } = cited.reference;
  const [target, another] = replay.targetsIn(cited.item).filter(({ path }) => languageOf(path));
  const file = target && !another && !owner && MEMBER_MODIFIER.test(leadOf(cited)) ? fileOf(target) : undefined;
  if (!file || (called && OVERLOADING.test(languageOf(file) ?? ''))) return undefined;
  const [{ declarations = [] } = {}, code] = [await outlineOf(codebase, file), await codeOf(codebase, file)];
  const [type, second] = declarations.filter(({ children }) => children.some(({ kind }) => kind === 'function'));
  const member = second ? undefined : type?.children.find((child) => child.name === name);
  return code && member && placeAt(file, code, member.nameAt);
}

async function checkImport(context: Context, cited: Cited<'symbol'>): Promise<Draft | undefined> {
  const { name } = cited.reference;
  // A name that the plan moves is imported anew from its new place.
  if (context.names.citing(name).some(({ reference }) => brings(reference) || takesAway(reference))) return undefined;
  const file = await fileOfHolder(context, cited);
  const code = file ? await codeOf(context.codebase, file) : undefined;
  if (!file || !code?.offsetsOf(name).length) return undefined;
  const { imports = [] } = (await outlineOf(context.codebase, file)) ?? {};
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
